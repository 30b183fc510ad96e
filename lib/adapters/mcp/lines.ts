import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { isObject, type JsonObject } from "../../calls/json.ts";
import { parseExact, stringifyLike } from "../numbers.ts";
import { onBytes } from "../wrapper/handles.ts";

/** Calls back with each line that is not blank, and then at the end of the stream. */
export function readLines(stream: Readable, onLine: (line: string) => void, onEnd?: () => void): void {
  let rest = "";
  const emit = (line: string): void => {
    if (line.trim()) onLine(line);
  };
  const decoder = new StringDecoder();
  onBytes(stream, (bytes) => {
    const chunk = decoder.write(bytes);
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      emit(rest + chunk.slice(start, end));
      rest = "";
      start = end + 1;
    }
    rest += chunk.slice(start);
  });
  stream.on("end", () => {
    emit(rest + decoder.end());
    onEnd?.();
  });
}

/** Hands over each message of a line. Old revisions allow batches, which must not get a call past the rules. */
export function eachMessage(
  line: string,
  take: (message: JsonObject, line: string) => void,
  other: (line: string) => void,
): void {
  const parsed = parseExact(line);
  if (isObject(parsed)) take(parsed, line);
  else if (!Array.isArray(parsed) || parsed.length === 0) other(line);
  else for (const item of parsed) eachMessage(stringifyLike(line, item), take, other);
}
