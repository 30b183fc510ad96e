import { stripVTControlCharacters } from "node:util";

const MAX_LINE = 2000;
const MAX_SUMMARY = 200;
const MAX_DETAILS = 300;

/** An entry of a list: its first line, and the more deeply indented text that goes with it. */
export interface Row {
  heading: string;
  first: string;
  rest: string[];
}

export const indentOf = (line: string): number => line.length - line.trimStart().length;

function unbox(line: string): string {
  if (/^ ?[╭┌]/.test(line)) return `${line.replace(/[╭╮┌┐─]/g, "").trim()}:`;
  if (/^ ?[╰└]/.test(line)) return "";
  if (!/^ ?│/.test(line)) return line;
  const inner = line.replaceAll("│", " ").trimEnd();
  return /^ {1,3}\* /.test(inner) ? ` ${inner.replace("*", " ")}  [required]` : ` ${inner}`;
}

/** The text as a terminal would show it, less colours, overstrikes and boxes. */
export function plainLines(text: string): string[] {
  return text.split(/\r?\n/).flatMap((raw) => {
    const line = stripVTControlCharacters(raw.slice(0, MAX_LINE)).replace(/.[\b]/g, "");
    const plain = unbox(line).replaceAll("\t", "    ").trimEnd();
    // A list may begin on its heading's line.
    const heading = /^(Commands?|Options):(?= +\S+( \S+)* {2})/.exec(plain)?.[0];
    return heading ? [heading, plain.replace(heading, " ".repeat(heading.length))] : plain;
  });
}

const YARGS_WIDTH = 80;

/** Yargs sets a flag's `[tags]` flush right, so that long ones begin at the margin, and may break inside a word. */
export function withTagsJoined(lines: readonly string[]): string[] {
  const joined: string[] = [];
  for (const [at, line] of lines.entries()) {
    const [text, last = "", above = ""] = [line.trim(), joined.at(-1), lines[at - 1]];
    const open = text !== "" && last.length < MAX_LINE && /\[(choices|default):[^\]]*$|\[[a-z]*$/.test(last);
    const cut = open && above.length === YARGS_WIDTH && indentOf(above) <= 2 && !/[,:]$/.test(last);
    if (
      open ||
      (last !== "" && /^\[(string|number|boolean|array|count|required|choices|default)\b/.test(text))
    )
      joined[joined.length - 1] += `${cut ? "" : open ? " " : "  "}${text}`;
    else joined.push(line);
  }
  return joined;
}

export const startsWithFlag = (text: string): boolean => /^--?(\[no-?\])?[\w?#@]/.test(text);

export function rowsOf(lines: readonly string[]): Row[] {
  const rows: Row[] = [];
  let heading = "";
  let open: { row: Row; indent: number; restIndent?: number } | undefined;
  for (const line of lines) {
    const [text, indent] = [line.trim(), indentOf(line)];
    if (text === "") continue;
    // Long flags stand four columns in, to leave room for short ones.
    const sibling =
      startsWithFlag(text) && open && indent <= 10 && indent < (open.restIndent ?? open.indent + 6);
    const listed = open?.row.first.startsWith("{") || /^<?(sub)?command>?$/i.test(open?.row.first ?? "");
    const heads = !startsWithFlag(text) && (indent === 0 || (indent === 1 && text.endsWith(":")));
    if (open && indent > open.indent + 1 && !sibling && !listed) {
      open.row.rest.push(text);
      open.restIndent ??= indent;
    } else if (heads) [heading, open] = [text, undefined];
    else {
      open = { row: { heading, first: text, rest: [] }, indent };
      rows.push(open.row);
    }
  }
  return rows;
}

/** A description's first sentence, and what follows it. */
export function descriptionOf(text: unknown): { summary?: string; details?: string } {
  if (typeof text !== "string") return {};
  const line = text.slice(0, MAX_LINE).replace(/\s+/g, " ").trim();
  const sentence = line.split(/(?<=[a-z]{2}\.)(?<!^(?:Required|Optional)\.) (?=[A-Z])/)[0] ?? "";
  const summary = [...sentence].slice(0, MAX_SUMMARY).join("");
  const details = [...line.slice(summary.length).trim()].slice(0, MAX_DETAILS).join("");
  return { ...(summary && { summary }), ...(details && { details }) };
}

export const summaryOf = (text: unknown): string | undefined => descriptionOf(text).summary;
