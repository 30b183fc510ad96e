import { chmodSync, lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SanchoError } from "../../errors.ts";
import { replaceFile } from "../files.ts";
import { isShim } from "./find-program.ts";
import { type HandOver, shimScript } from "./shim-script.ts";

function shimPath(folder: string, tool: string): string {
  if (!/^\w[\w.+-]*$/.test(tool))
    throw new SanchoError("usage", `Name the program without its folder, not "${tool}".`);
  const path = join(folder, tool);
  if (lstatSync(path, { throwIfNoEntry: false }) && !isShim(path)) {
    throw new SanchoError(
      "conflict",
      `${path} is not a shim of Sancho's, so it was left alone; name another folder with --dir.`,
    );
  }
  return path;
}

/** `sancho` is Node and the bin, by absolute path; `flags` are those of `sancho exec`. */
export function installShim(
  folder: string,
  tool: string,
  sancho: [string, string],
  flags: string[],
  handOver: HandOver = "never",
): string {
  const path = shimPath(folder, tool);
  replaceFile(path, shimScript(tool, sancho, flags, handOver));
  chmodSync(path, 0o755);
  return path;
}

/** The path that was removed, or null if there was no shim. */
export function uninstallShim(folder: string, tool: string): string | null {
  const path = shimPath(folder, tool);
  if (!isShim(path)) return null;
  rmSync(path);
  return path;
}
