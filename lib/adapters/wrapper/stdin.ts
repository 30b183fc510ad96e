import { fstatSync, statSync } from "node:fs";
import type { Writable } from "node:stream";

const MAX_KEPT_BYTES = 16 << 20;

/** How the attempts of a call that may be repeated get their input. */
export interface RepeatableInput {
  /** Absent where each attempt can simply inherit stdin. */
  feed?: (stdin: Writable) => void;
  canRepeat(): boolean;
}

/** In `while read id; do tool …; done` the shell reads on from the same input, so none of it may be taken. */
function isOursAlone(): boolean {
  const own = fstatSync(0);
  if (own.isSocket()) return true;
  try {
    const parents = statSync(`/proc/${process.ppid}/fd/0`);
    return parents.ino !== own.ino || parents.dev !== own.dev;
  } catch {
    return false;
  }
}

/** A second attempt must read what the first one read, or not take place. */
export function repeatableInput(argv: readonly string[]): RepeatableInput {
  if (fstatSync(0).isCharacterDevice()) return { canRepeat: () => true };
  // A copy of the input reaches the program through a socket, which cannot be opened by name.
  if (!isOursAlone() || argv.some((word) => /\/dev\/(stdin|fd\/0)$/.test(word)))
    return { canRepeat: () => false };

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
    feed(stdin) {
      stdin.on("error", () => {});
      for (const chunk of kept) stdin.write(chunk);
      process.stdin.pipe(stdin);
    },
    canRepeat: () => size <= MAX_KEPT_BYTES,
  };
}
