import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf } from "../../testing/enforce.ts";
import { loadGuard } from "./index.ts";
import { locateFile } from "./locate.ts";

test("a relative path means the program's own file, from wherever it is run", async () => {
  const [root, link] = [tempDir(), join(tempDir(), "todo")];
  mkdirSync(join(root, "bin"));
  for (const file of ["package.json", "bin/todo.js"]) writeFileSync(join(root, file), "");
  bundleFile(bundleOf([], { release: 7 }), join(root, "rules.json"));
  symlinkSync(join(root, "bin/todo.js"), link);
  const [, script] = process.argv;
  onTestFinished(() => process.argv.splice(1, 1, script));
  process.argv[1] = link;
  vi.stubEnv("SANCHO_HOME", tempDir());

  const guard = await loadGuard("rules.json", { record: false });
  guard.close();
  expect(guard.bundle.release).toBe(7);
  // The working folder has a package.json too, and only it has a biome.json.
  expect(["package.json", "biome.json"].map(locateFile)).toEqual([join(root, "package.json"), "biome.json"]);
});
