import { fstatSync, lstatSync, openSync, readdirSync, statSync } from "node:fs";
import type { Writable } from "node:stream";
import { readIfThere } from "../files.ts";
import type { Stdio } from "./handles.ts";

const MAX_KEPT_BYTES = 16 << 20;
const READABLE = 0o400;

/** How the attempts of a call that may be repeated get their input. */
export interface RepeatableInput {
  /** The next attempt's stdin. A `pipe` is to be fed. */
  open(): Stdio;
  feed?: (stdin: Writable) => void;
  canRepeat(): boolean;
}

const inherited = (repeats: boolean): RepeatableInput => ({ open: () => 0, canRepeat: () => repeats });

/** In `while read id; do tool …; done` the shell reads on from the same input, so none of it may be taken. */
function isOursAlone(): boolean {
  const own = fstatSync(0);
  const folder = `/proc/${process.ppid}/fd`;
  const readsIt = (path: string): boolean => {
    const held = statSync(path, { throwIfNoEntry: false });
    return held?.ino === own.ino && held.dev === own.dev && (lstatSync(path).mode & READABLE) !== 0;
  };
  try {
    return !readdirSync(folder).some((fd) => readsIt(`${folder}/${fd}`));
  } catch {
    // With no `/proc`, a socket is most likely from a program that only writes to it.
    return process.platform !== "linux" && own.isSocket();
  }
}

/** The first attempt gets the file as it is. Node cannot seek, so later ones open it again, if that is the same. */
function fileInput(): RepeatableInput {
  const position = (): string | undefined =>
    /^pos:\s*(\d+)/.exec(readIfThere("/proc/self/fdinfo/0") ?? "")?.[1];
  const start = position();
  return {
    open: () => (position() === start ? 0 : openSync("/proc/self/fd/0", "r")),
    canRepeat: () => start === "0" || (start !== undefined && position() === start),
  };
}

/** A second attempt must read what the first one read, or not take place. */
export function repeatableInput(argv: readonly string[]): RepeatableInput {
  const stats = fstatSync(0);
  if (stats.isCharacterDevice()) return inherited(true);
  if (stats.isFile()) return fileInput();
  // A copy of the input reaches the program through a socket, which cannot be opened by name.
  if (!isOursAlone() || argv.some((word) => /\/dev\/(stdin|fd\/0)\b/.test(word))) return inherited(false);

  const kept: Buffer[] = [];
  let size = 0;
  process.stdin
    .pause()
    .on("error", () => {})
    .on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_KEPT_BYTES) kept.push(chunk);
    });
  return {
    open: () => "pipe",
    feed(stdin) {
      stdin.on("error", () => {});
      for (const chunk of kept) stdin.write(chunk);
      process.stdin.pipe(stdin);
    },
    canRepeat: () => size <= MAX_KEPT_BYTES,
  };
}
