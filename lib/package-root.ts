import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// The comments keep Next from copying the whole package into the dashboard's bundle.
const isRoot = (folder: string): boolean =>
  ["bin/sancho.cjs", "prisma"].every((part) => existsSync(join(/*turbopackIgnore: true*/ folder, part)));

/** A path in the installed package, which lies at another depth above the sources than above their bundle. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!isRoot(folder)) {
    if (dirname(folder) === folder) throw new Error("Sancho's own files are missing; install it again.");
    folder = dirname(folder);
  }
  return join(/*turbopackIgnore: true*/ folder, ...parts);
}
