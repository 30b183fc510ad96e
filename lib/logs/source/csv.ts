import { isUtf8 } from "node:buffer";
import { parse } from "csv-parse/sync";
import type { JsonObject } from "../../calls/json.ts";
import { columnOf } from "../formats/sancho-record.ts";
import { LIMITS, TOO_LONG } from "../limits.ts";
import type { RecordSink, Splitter } from "./records.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** Spreadsheets put `sep=;`, a title or blank rows above the header. */
const HEADER_WITHIN = 5;
const NOT_UTF8 = 'The row is not UTF-8, so some letters were lost; save the file as "CSV UTF-8".';

interface Layout {
  delimiter: string;
  columns: string[];
  headerLine: number;
}

function cellsOf(row: string, delimiter: string): string[] | null {
  try {
    const options = { delimiter, relax_quotes: true, record_delimiter: "\n", relax_column_count: true };
    return parse(row, options)[0] ?? [];
  } catch {
    return null;
  }
}

/** Finds a header that names the columns of Sancho's own format. */
export function csvLayout(head: string): Layout | null {
  for (const [index, row] of head
    .slice(0, 8192)
    .split(/\r\n|\r|\n/, HEADER_WITHIN)
    .entries()) {
    if (/^\s*[{[]/.test(row)) return null;
    for (const delimiter of DELIMITERS) {
      const names = cellsOf(row, delimiter) ?? [];
      const known = names.flatMap((name) => columnOf(name) ?? []);
      const isHeader = known.length > 1 || (index === 0 && names.length === 1);
      if (!isHeader || !(known.includes("command") || known.includes("tool"))) continue;
      return { delimiter, columns: names.map((name) => columnOf(name) ?? ""), headerLine: index + 1 };
    }
  }
  return null;
}

/** Whether a quoted cell is open at the end of a line. A quote opens one only at a cell's start. */
function endsInQuotes(line: string, delimiter: string, wasOpen: boolean): boolean {
  let open = wasOpen;
  for (let index = line.indexOf('"'); index >= 0; index = line.indexOf('"', index + 1)) {
    if (!open) open = index === 0 || line[index - 1] === delimiter;
    else if (line[index + 1] === '"') index++;
    else open = false;
  }
  return open;
}

/** Gathers each row's lines before parsing it, so that a broken row is named by its line and spoils no other. */
export function splitCsv(sink: RecordSink, { delimiter, columns, headerLine }: Layout): Splitter {
  let rest = "";
  let number = 0;
  let row: string[] = [];
  let rowBytes = 0;

  function readRow(): void {
    const line = number - row.length + 1;
    const bytes = Buffer.from(row.join("\n"), "latin1");
    const cells = cellsOf(bytes.toString(), delimiter);
    row = [];
    rowBytes = 0;
    if (cells === null) sink.broken(line, "The row is not valid CSV.");
    else if (cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
      sink.broken(line, `The row has ${cells.length} cells, but the header has ${columns.length}.`);
    } else if (
      cells.some((cell) => cell.trim() !== "") &&
      cells.some((cell, at) => columnOf(cell) !== columns[at])
    ) {
      const record: JsonObject = {};
      for (const [index, column] of columns.entries())
        if (column && cells[index]) record[column] = cells[index];
      sink.record(record, line);
      if (!isUtf8(bytes)) sink.broken(line, NOT_UTF8);
    }
  }

  /** Gives up the row whose quote never closes, and reads the lines that it had swallowed. */
  function dropOpenRow(reason: string): void {
    const swallowed = row.slice(1);
    number -= swallowed.length;
    row = [];
    rowBytes = 0;
    sink.broken(number, reason);
    for (const line of swallowed) readLine(line);
  }

  function readLine(line: string): void {
    if (++number <= headerLine || (row.length === 0 && line.trim() === "")) return;
    const open = endsInQuotes(line, delimiter, row.length > 0);
    row.push(line);
    rowBytes += line.length + 1;
    if (!open) readRow();
    else if (rowBytes > LIMITS.recordBytes) dropOpenRow(TOO_LONG);
  }

  let afterReturn = false;
  let tooLong = false;
  return {
    push(chunk: Buffer): void {
      const text = chunk.toString("latin1", afterReturn && chunk[0] === 10 ? 1 : 0);
      afterReturn = text.endsWith("\r");
      const lines = text.split(/\r\n|\r|\n/);
      const last = lines.pop() ?? "";
      for (const line of lines) {
        if (tooLong) sink.broken(++number, TOO_LONG);
        else readLine(rest + line);
        [rest, tooLong] = ["", false];
      }
      tooLong ||= rest.length + last.length > LIMITS.recordBytes;
      rest = tooLong ? "" : rest + last;
    },
    end(): void {
      if (tooLong) sink.broken(++number, TOO_LONG);
      else if (rest !== "") readLine(rest);
      while (row.length > 0) dropOpenRow("A quoted cell is never closed.");
    },
  };
}
