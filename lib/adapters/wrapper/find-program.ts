import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { delimiter } from "node:path";
import { workingFolder } from "../environment.ts";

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
  const paths = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => `${folder.replace(/(?<=.)\/$/, "") || "."}/${name}`);
  return [...new Set(paths)].filter(isProgram);
}

/** The real program of that name, never a shim. */
export const realProgram = (name: string): string | undefined => onPath(name).find((path) => !isShim(path));

const TRAIL = "SANCHO_SHIM_TRAIL";
/** A stub may change a variable on each round, so this many rounds count as a loop too. */
const ROUNDS = 8;
const MAX_ROUNDS = 64;

function digest(texts: readonly unknown[]): number {
  const text = texts.join("\0");
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** `/bin` is often a link to `/usr/bin`. */
function distinct(paths: string[]): string[] {
  const inodes = paths.map((path) => statSync(path)).map(({ dev, ino }) => `${dev} ${ino}`);
  return paths.filter((_, at) => inodes.indexOf(inodes[at] ?? "") === at);
}

/**
 * The file to run for a command line, and its environment. The file behind a shim may only look along PATH, as a
 * version manager's stub does, and find the shim again. When a line comes back with nothing changed, the next
 * file has its turn. A program that calls itself, as make does, changes its folder or a variable.
 */
export function findProgram(
  argv: readonly string[],
  env: Record<string, string | undefined>,
): { file: string | undefined; env: typeof env } {
  const [name = ""] = argv;
  if (name.includes("/") || process.platform === "win32") return { file: name, env };
  const all = onPath(name);
  const found = all.filter((path) => !isShim(path));
  // With no candidate at all, starting the bare name yields the system's own reason.
  if (found.length === all.length) return { file: found[0] ?? name, env };

  const real = distinct(found);
  const line = digest([workingFolder(), ...argv]);
  const telling = Object.keys(env).filter((key) => ![TRAIL, "SHLVL", "_"].includes(key));
  const variables = digest(telling.sort().map((key) => `${key}=${env[key]}`));
  const [lineBefore, variablesBefore, rounds = 0, used = 0] = (env[TRAIL] ?? "").split(":").map(Number);
  const round = line === lineBefore ? rounds + 1 : 0;
  const stuck = variables === variablesBefore || round % ROUNDS === 0;
  const turn = round === 0 ? 0 : Math.min(used + Number(stuck), real.length - 1);
  return {
    file: round < MAX_ROUNDS ? real[turn] : undefined,
    env: { ...env, [TRAIL]: [line, variables, round, turn].join(":") },
  };
}
