import { stringify } from "csv-stringify/sync";

type Cell = string | number | boolean | Date | null | undefined;

/** Spreadsheets skip leading white space, and read the full-width signs as their ASCII twins. */
const FORMULA = /^([\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** CSV that a spreadsheet opens as text: `--state` would otherwise be a formula. Numbers stay numbers. */
export function toCsv(columns: readonly string[], rows: readonly Readonly<Record<string, Cell>>[]): string {
  return stringify([[...columns], ...rows.map((row) => columns.map((column) => row[column]))], {
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;\t]/,
    cast: {
      string: (text) => (FORMULA.test(text) ? `'${text}` : text),
      boolean: String,
      date: (date) => date.toISOString(),
    },
  });
}
