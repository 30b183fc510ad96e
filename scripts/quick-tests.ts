import { readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { packagePath } from "../lib/package-root.ts";

export const TEST_FOLDERS = ["lib", "examples", "scripts", "components", "app"];

/** Whatever needs the build, a server or a database imports one of these, itself or through `lib/testing`. */
function startsSomething(file: string): boolean {
  return [...readFileSync(file, "utf8").matchAll(/^(?:import .*|\}) from "(.+)";$/gm)].some(
    ([, name = ""]) => {
      if (name === "node:child_process" || name === "pg") return true;
      const path = name.startsWith("@/") ? packagePath(name.slice(2)) : resolve(dirname(file), name);
      return (
        path.startsWith(packagePath("lib", "testing")) && /^[.@].*\.ts$/.test(name) && startsSomething(path)
      );
    },
  );
}

/** The test files that run wholly inside Vitest's own process. */
export function quickTests(): string[] {
  return TEST_FOLDERS.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" }).map(
      (file) => `${folder}/${file.replaceAll("\\", "/")}`,
    ),
  ).filter((file) => file.endsWith(".test.ts") && !startsSomething(packagePath(file)));
}
