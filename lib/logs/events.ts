import type { Call } from "../calls/call.ts";
import { isObject, type Json, type JsonObject } from "../calls/json.ts";

export interface Skipped {
  file: string;
  /** From 1; null when the whole file is skipped. */
  line: number | null;
  reason: string;
  /** The file was read, but perhaps not understood whole. */
  warning?: boolean;
}

/** An operation's input schema, as a log advertised it. */
export interface ToolSchema {
  /** The server, or the harness for its built-ins: the same name as the calls' `Invocation.tool`. */
  tool: string;
  name: string;
  description: string | null;
  inputSchema: JsonObject;
  annotations: JsonObject | null;
}

/** What reading a file yields. `file` is the path as shown, with the entry's name for an archive. */
export type LogEvent =
  | { type: "file"; file: string; format: string }
  | { type: "call"; file: string; call: Call }
  | { type: "schema"; file: string; schema: ToolSchema }
  /** With `lines`, it stands for that many which are not listed one by one. */
  | { type: "skipped"; skipped: Skipped; lines?: number }
  | { type: "progress"; file: string; bytes: number };

export const unlistedSkips = (file: string, lines: number): Skipped => ({
  file,
  line: null,
  reason: `${lines} more lines were skipped.`,
});

function sizeOf(value: Json | undefined): number {
  if (typeof value === "string") return value.length + 4;
  let size = 8;
  if (Array.isArray(value)) for (const item of value) size += sizeOf(item);
  else if (isObject(value)) for (const key in value) size += key.length + sizeOf(value[key]);
  return size;
}

/** Roughly the bytes that a call takes in memory. */
export function weightOf({ output, commands, input }: Call): number {
  return 1000 + output.length + (input === null ? sizeOf(commands) * 4 : sizeOf(input));
}
