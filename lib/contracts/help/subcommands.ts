import type { CommandContract } from "../../runtime/contract.ts";
import { type Row, summaryOf } from "./lines.ts";
import { bareName } from "./usage.ts";

const WORD = /^[a-z][\w:.-]*$/i;

export function isCommandHeading(heading: string): boolean {
  const named =
    /\b(sub)?commands\b|^(topics:?|command:)$/i.test(heading) && !/help topics|options|flags/i.test(heading);
  return named && (heading.endsWith(":") || /^[A-Z ]+$/.test(heading) || heading.split(" ").length <= 3);
}

/** Those that a command's description gives, as in `[aliases: ls, l]`. */
export function notedAliases(description: string): string[] {
  const noted =
    /[[(](?:alias(?:es)?|also|or|short):? ([^\])]{1,200})[\])]/i.exec(description)?.[1]?.split(", ") ?? [];
  return noted.filter((alias) => WORD.test(alias));
}

function readRow(row: Row, program: string, path: readonly string[]): CommandContract[] {
  const [column = "", ...description] = row.first.split(/ {2,}/);
  if (description.length === 0 && /^([\w-]+, ){2}|^[\w-]+, [\w-]+,?$/.test(column)) {
    return column.split(/, ?/).flatMap((name) => (WORD.test(name) ? [{ path: name }] : []));
  }
  let words = column
    .replace(/\((.*)\)/, ", $1")
    .replace(/ ?[,|] ?/g, ",")
    .split(" ");
  if (words.length > 1 && bareName(words[0] ?? "") === program) words = words.slice(1);
  if (words.length > path.length && path.every((word, at) => words[at] === word)) {
    words = words.slice(path.length);
  }
  const [name = "", ...others] = (words[0] ?? "").replace(/[:*]$/, "").split(",");
  if (!WORD.test(name) || (/^[a-z]/.test(words[1] ?? "") && description.length === 0)) return [];
  const text = [...description, ...row.rest].join(" ");
  const aliases = [...others.filter((alias) => WORD.test(alias)), ...notedAliases(text)];
  return [{ path: name, ...(aliases.length > 0 && { aliases }), summary: summaryOf(text) }];
}

/** The commands that a help text lists, each with its last word as its path. */
export function listedCommands(
  rows: readonly Row[],
  lines: readonly string[],
  program: string,
  path: readonly string[],
): CommandContract[] {
  // git sorts its commands under headings of prose.
  const scattered = lines.some((line) => /^These are common \w+ commands/.test(line));
  let argparse = false;
  let braced: string[] | null = null;
  return rows.flatMap((row, at) => {
    if (row.heading !== rows[at - 1]?.heading) argparse = false;
    if (/^positional arguments/.test(row.heading) && /^(\{.*\}|<?(sub)?command>?)$/i.test(row.first)) {
      argparse = true;
      braced =
        row.first.startsWith("{") && !row.first.includes("...") ? row.first.slice(1, -1).split(",") : null;
      return [];
    }
    // In `id {blocks,related} other`, the braces hold an argument's values and `other` is the next argument.
    if (argparse && braced?.includes(row.first.split(" ")[0] ?? "") === false) return [];
    return scattered || argparse || isCommandHeading(row.heading) ? readRow(row, program, path) : [];
  });
}
