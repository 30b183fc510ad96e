import { writeSync } from "node:fs";

/** Writes at once and in full, where `process.stdout` would be slow to load and could be cut short by an exit. */
export function writeAll(fd: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(fd, bytes, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function say(line: string): void {
  try {
    writeAll(2, `${line}\n`);
  } catch {
    // A closed stderr must not fail the call.
  }
}

export const warn = (problem: string): void => say(`sancho: ${problem}`);

/**
 * Node opens `process.stderr` whenever a socket closes, which makes the pipe non-blocking for all who share it.
 * The other jobs of a parallel make would then fail to write.
 */
export function leaveStderrAlone(): void {
  Object.defineProperty(process, "stderr", { value: { write: (text: string) => say(text.trimEnd()) } });
}
