import { isObject, parseJson } from "../../calls/json.ts";
import { csvLayout, splitCsv } from "./csv.ts";
import { splitDocument } from "./document.ts";
import { splitLines } from "./lines.ts";
import { LF, type RecordSink, type Splitter } from "./records.ts";

export const HEAD_BYTES = 256 * 1024;

function isDocument(head: string): boolean {
  const lines = head.trimStart().split("\n", 20);
  const first = lines[0] ?? "";
  if (!/^(?:\{|\[\s*(?:[{[\]]|$))/.test(first) || parseJson(first) !== undefined) return false;
  if (first.startsWith("[")) return !lines.slice(1).some((line) => line.startsWith("[{"));
  // Otherwise it may be JSON Lines with a first line that is broken, or longer than the head.
  return (
    lines.length > 1 && !lines.slice(1).some((line) => line.startsWith("{") && isObject(parseJson(line)))
  );
}

/** Whether a file's first line is a whole JSON object. */
export function opensWithLine(head: Buffer): boolean {
  const line = head[0] === 123 ? head.toString("utf8", 0, Math.max(0, head.indexOf(LF))) : "";
  return line.length > 1 && parseJson(line) !== undefined;
}

/** Chooses by a file's first bytes how it is cut into records; null if it holds none. */
export function splitterFor(head: Buffer, sink: RecordSink): { splitter: Splitter; isCsv: boolean } | null {
  if (opensWithLine(head)) return { splitter: splitLines(sink), isCsv: false };
  const text = head.toString("utf8", 0, HEAD_BYTES);
  const layout = csvLayout(text);
  if (layout) return { splitter: splitCsv(sink, layout), isCsv: true };
  if (isDocument(text)) return { splitter: splitDocument(sink), isCsv: false };
  const mayHoldJson = /^[ \t\0]{0,64}[{[]/m.test(text) || head.length >= HEAD_BYTES;
  return mayHoldJson ? { splitter: splitLines(sink), isCsv: false } : null;
}
