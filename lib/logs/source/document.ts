import { type Json, parseJson } from "../../calls/json.ts";
import { LIMITS, TOO_DEEP, TOO_LONG } from "../limits.ts";
import {
  BACKSLASH,
  Carry,
  isCloser,
  isOpener,
  LF,
  QUOTE,
  type RecordSink,
  type Splitter,
  scanBrackets,
} from "./records.ts";

/** Closes a document that was cut off, after its last whole object or list. */
function closeCutDocument(bytes: Buffer): Json | undefined {
  const open: string[] = [];
  let end = 0;
  let closers = "";
  scanBrackets(bytes, (index) => {
    if (isOpener(bytes[index])) open.unshift(bytes[index] === 123 ? "}" : "]");
    else {
      open.shift();
      end = index + 1;
      closers = open.join("");
    }
    return open.length <= LIMITS.nesting;
  });
  return parseJson(bytes.toString("utf8", 0, end) + closers);
}

/** JSON laid out over many lines. The items of a top-level list are records, so a list of any length streams. */
export function splitDocument(sink: RecordSink): Splitter {
  const carry = new Carry();
  let line = 1;
  let firstLine = 1;
  let depth = 0;
  let deepest = 0;
  let inList = false;
  let inString = false;
  let escaped = false;

  function read(bytes: Buffer | null): void {
    const value = bytes && deepest <= LIMITS.nesting ? parseJson(bytes.toString()) : undefined;
    if (value !== undefined) sink.record(value, firstLine);
    else if (bytes === null) sink.broken(firstLine, TOO_LONG);
    else
      sink.broken(firstLine, deepest > LIMITS.nesting ? TOO_DEEP : "The JSON that starts here is not valid.");
  }

  return {
    push(chunk: Buffer): void {
      let start = 0;
      for (let index = 0; index < chunk.length; index++) {
        const byte = chunk[index];
        if (byte === LF) {
          line++;
          // No string spans lines, so a lost quote spoils one record and not all that follow.
          inString = escaped = false;
        } else if (escaped) escaped = false;
        else if (inString) {
          escaped = byte === BACKSLASH;
          inString = byte !== QUOTE;
        } else if (byte === QUOTE) inString = true;
        else if (depth === 0 && byte === 91 && !inList) inList = true;
        else if (isOpener(byte)) {
          if (depth === 0) [start, firstLine, deepest] = [index, line, 0];
          deepest = Math.max(deepest, ++depth);
        } else if (isCloser(byte) && depth === 0) {
          inList = false;
          sink.endOfList();
        } else if (isCloser(byte) && --depth === 0) read(carry.take(chunk.subarray(start, index + 1)));
      }
      if (depth > 0) carry.add(chunk.subarray(start));
    },
    end(): void {
      if (depth === 0 && !inList) return;
      const bytes = carry.take(Buffer.alloc(0));
      if (bytes === null || deepest > LIMITS.nesting) read(bytes);
      else {
        const value = closeCutDocument(bytes);
        if (value !== undefined) sink.record(value, firstLine);
        sink.broken(line, "The JSON is cut off; what came before the cut was read.");
      }
    },
  };
}
