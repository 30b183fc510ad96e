import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import type { DecisionRecord } from "../runtime/record.ts";

const SEGMENT_BYTES = 1 << 20;
const MAX_SEGMENTS = 64;

export const spoolFolder = (home: string): string => join(home, "spool");
const openSegment = (home: string): string => join(spoolFolder(home), "open.jsonl");

/** Bytes in the segment that is being written. */
export const openBytes = (home: string): number =>
  statSync(openSegment(home), { throwIfNoEntry: false })?.size ?? 0;

/** The segments that nobody writes to any more, oldest first. */
export function sealedSegments(home: string): string[] {
  const folder = spoolFolder(home);
  if (!statSync(folder, { throwIfNoEntry: false })) return [];
  return readdirSync(folder)
    .filter((name) => name.startsWith("sealed-"))
    .sort()
    .map((name) => join(folder, name));
}

export function seal(home: string): void {
  const name = `sealed-${Date.now()}-${process.hrtime.bigint()}-${process.pid}.jsonl`;
  try {
    renameSync(openSegment(home), join(spoolFolder(home), name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

/** Many processes append at once, with no lock. Past its bound the spool drops its oldest segment. */
export function appendToSpool(home: string, records: DecisionRecord[]): void {
  mkdirSync(spoolFolder(home), { recursive: true, mode: 0o700 });
  // The leading newline keeps these records apart from a line that a full disk cut short.
  const text = `\n${records.map((record) => JSON.stringify(record)).join("\n")}`;
  for (let attempt = 0; attempt < 5; attempt++) {
    const file = openSync(openSegment(home), "a", 0o600);
    try {
      writeSync(file, text);
      const { ino, size } = fstatSync(file);
      // Sealed meanwhile, the segment may have been read before this write. A repeat is harmless; a loss is not.
      if (statSync(openSegment(home), { throwIfNoEntry: false })?.ino !== ino) continue;
      if (size < SEGMENT_BYTES) return;
    } finally {
      closeSync(file);
    }
    seal(home);
    for (const old of sealedSegments(home).slice(0, -MAX_SEGMENTS)) rmSync(old, { force: true });
    return;
  }
}
