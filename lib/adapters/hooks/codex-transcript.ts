import { closeSync, openSync, readSync, statSync } from "node:fs";
import { isObject, type JsonObject, parseJson } from "../../calls/json.ts";

/** The call has only just ended, and a transcript can be far too long to read whole. */
const TAIL_BYTES = 4 * 1024 * 1024;

function tailOf(path: string): Buffer {
  const { size } = statSync(path);
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  if (size === 0) return tail;
  const file = openSync(path, "r");
  try {
    return tail.subarray(0, readSync(file, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(file);
  }
}

/** Codex leaves a shell line's exit code out of the payload, but has written it to the transcript. */
export function codexExitCode({ transcript_path: path, tool_use_id: id }: JsonObject): number | null {
  if (typeof path !== "string" || typeof id !== "string") return null;
  try {
    for (const line of tailOf(path).toString().split("\n").reverse()) {
      const entry: unknown = line.includes(id) ? parseJson(line) : null;
      const item: unknown = isObject(entry) && isObject(entry.payload) ? entry.payload.item : null;
      if (isObject(item) && item.id === id && typeof item.exit_code === "number") return item.exit_code;
    }
  } catch {
    // Without a transcript the call only goes without its hint.
  }
  return null;
}
