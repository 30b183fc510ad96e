import { isObject, type Json, parseJson } from "../../calls/json.ts";
import { TOO_DEEP, TOO_LONG } from "../limits.ts";
import { Carry, isCloser, isTooDeep, LF, type RecordSink, type Splitter, scanBrackets } from "./records.ts";

/** Shorter lines are parsed whatever they hold: it costs little, and shows the broken ones. */
const WORTH_IGNORING = 2048;
/** Parsing a long run of brackets takes gigabytes, so long lines are measured first. */
const WORTH_MEASURING = 1024 * 1024;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them raw, and some writers leave them so.
const CONTROLS = /[\0-\x1f]/g;

/** Python writes these, though JSON has no such numbers. */
const PYTHON_NUMBERS = /(?<!\\)": ?(?:NaN|-?Infinity)(?=[,}])/g;

/** Two writers can share a line. The whole records on it are still good. */
function gluedRecords(line: Buffer): Json[] {
  const records: Json[] = [];
  let start = 0;
  scanBrackets(line, (index, depth) => {
    if (depth !== 1) return depth > 0;
    if (!isCloser(line[index])) start = index;
    else records.push(parseJson(line.toString("utf8", start, index + 1)) ?? null);
    return true;
  });
  return records.filter(isObject);
}

/** JSON Lines. Only LF ends a line. */
export function splitLines(sink: RecordSink): Splitter {
  const carry = new Carry();
  let number = 0;

  function mend(line: Buffer, text: string, isLast: boolean): void {
    const trimmed = text.replaceAll("\0", "").trim();
    if (trimmed === "") return;
    const escaped = trimmed.replace(CONTROLS, (control) => JSON.stringify(control).slice(1, -1));
    const value =
      parseJson(escaped.replace(/,(?=\s?\}$|$)/, "")) ??
      parseJson(escaped.replace(PYTHON_NUMBERS, '": null'));
    const records = value === undefined ? (trimmed.startsWith("{") ? gluedRecords(line) : []) : [value];
    for (const record of records) sink.record(record, number);
    if (value !== undefined) return;
    if (records.length > 0)
      sink.broken(number, "The line holds more than one JSON value; the whole ones were read.");
    else if (isLast && trimmed.startsWith("{")) sink.broken(number, "The last line is cut off.");
    else sink.broken(number, "The line is not valid JSON.");
  }

  function read(line: Buffer | null, isLast: boolean): void {
    number++;
    if (line === null) sink.broken(number, TOO_LONG);
    else if (!isLast && line.length > WORTH_IGNORING && sink.ignores(line) && looksWhole(line)) return;
    else if (line.length > WORTH_MEASURING && isTooDeep(line)) sink.broken(number, TOO_DEEP);
    else if (line.length > 0) {
      const text = line.toString();
      const value = parseJson(text);
      if (value === undefined) mend(line, text, isLast);
      else sink.record(value, number);
    }
  }

  /** Gives where the next line with something on it starts. A small archive can hold billions of blank ones. */
  function skipBlank(chunk: Buffer, from: number): number {
    let [start, lines] = [from, 0];
    for (let at = from; at < chunk.length && (chunk[at] as number) <= 32; at++) {
      if (chunk[at] !== LF) continue;
      start = at + 1;
      lines++;
    }
    number += lines;
    return start;
  }

  return {
    push(chunk: Buffer): void {
      let start = 0;
      for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
        read(carry.take(chunk.subarray(start, end)), false);
        start = skipBlank(chunk, end + 1);
      }
      if (start < chunk.length) carry.add(chunk.subarray(start));
    },
    end(): void {
      if (carry.length > 0) read(carry.take(Buffer.alloc(0)), true);
    },
  };
}

const SEAM = Buffer.from('}{"');

function looksWhole(line: Buffer): boolean {
  return line[0] === 123 && line.at(line.at(-1) === 13 ? -2 : -1) === 125 && !line.includes(SEAM);
}
