import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

export const SHIM_HEAD = "#!/bin/sh\n# sancho shim\n";

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function isShim(path: string): boolean {
  try {
    const file = openSync(path, "r");
    const head = Buffer.alloc(SHIM_HEAD.length);
    readSync(file, head);
    closeSync(file);
    return head.toString() === SHIM_HEAD;
  } catch {
    return false;
  }
}

/** Every file on PATH that answers to the name, shims included, in order. */
export function onPath(name: string): string[] {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, name));
  return [...new Set(paths)].filter(isProgram);
}

/** The real program of that name, never a shim. */
export const realProgram = (name: string): string | undefined => onPath(name).find((path) => !isShim(path));

/**
 * The file to run for a command line, and what to add to its environment. The file behind a shim may itself only
 * look along PATH, as a version manager's stub does, and find the shim again. The same line coming back moves on
 * to the next file, so that the two never call each other for ever.
 */
export function findProgram(argv: readonly string[]): {
  file: string | undefined;
  env?: Record<string, string>;
} {
  const [name = ""] = argv;
  if (name.includes("/") || process.platform === "win32") return { file: name };
  const all = onPath(name);
  const real = all.filter((path) => !isShim(path));
  // With no candidate at all, starting the bare name yields the system's own reason.
  if (real.length === all.length) return { file: real[0] ?? name };
  const line = JSON.stringify(argv).slice(0, 2000);
  const [, count, earlier] = /^(\d+) (.*)$/s.exec(process.env.SANCHO_SHIM_TRAIL ?? "") ?? [];
  const tried = earlier === line ? Number(count) : 0;
  return { file: real[tried], env: { SANCHO_SHIM_TRAIL: `${tried + 1} ${line}` } };
}
