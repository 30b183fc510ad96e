import type { Found } from "./found.ts";
import { isSecret, type Kind } from "./names.ts";

const MAX_ROWS = 200;

/** Reports the cells under a heading, which stands from `start` to `end`, in CSV or a table that a program drew. */
export function findInColumn(text: string, start: number, end: number, kind: Kind, found: Found): void {
  const separator =
    /[|,\t│]/.exec(text.slice(Math.max(0, start - 3), end + 3))?.[0] ?? (text.startsWith("   ", end) && "|");
  const [from, to] = [text.lastIndexOf("\n", start) + 1, separator ? text.indexOf("\n", end) : -1];
  if (!separator || to < 0 || to - from > 400) return;
  const headings = text.slice(from, to).split(separator);
  const column = text.slice(from, start).split(separator).length - 1;
  const isHeading = (cell: string): boolean =>
    (separator === "," ? /^"?\w[\w ]*"?\r?$/ : /^[\w\s]*$/).test(cell);
  if (headings.length < 2 || !headings.every(isHeading) || headings[column]?.trim().length !== end - start)
    return;
  let at = to + 1;
  for (const row of text.slice(at, at + 20_000).split("\n", MAX_ROWS)) {
    const cells = row.split(separator);
    if (/\w/.test(row) && cells.length !== headings.length) return;
    const cell = cells[column]?.trim() ?? "";
    if (
      !cell.includes(" ") &&
      isSecret(kind, cell, kind === "password" && cell[0] !== "`" ? "setting" : "loose")
    )
      found(cell, at + row.indexOf(cell, cells.slice(0, column).join(separator).length));
    at += row.length + 1;
  }
}
