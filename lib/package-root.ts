import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path in the installed package, which lies at another depth above the sources than above their bundle. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "bin", "sancho.cjs")) || !existsSync(join(folder, "prisma"))) {
    if (dirname(folder) === folder) throw new Error("Sancho's own files are missing; install it again.");
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}
