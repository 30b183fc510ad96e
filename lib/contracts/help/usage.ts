import { programName } from "../../calls/quote.ts";
import { takesValue } from "../../runtime/arguments.ts";
import { spellings } from "../../runtime/commands.ts";
import type { Param } from "../../runtime/contract.ts";
import { flagNamed, pipedValues, placeholderShape, splitWords } from "./flags.ts";
import { indentOf, startsWithFlag } from "./lines.ts";

const MAX_USAGE_LINES = 200;
const MAX_NESTING = 6;
const OPTIONS = /^[[<]{1,2}(\w+[ -])?(options?|flags?|switches)\b/i;
const COMMAND = /^[[<]?((sub)?command|(?<=[[<])(cmd|action|verb|task))[\]>]?$/i;

export interface Usage {
  program: string;
  path: string[];
  /** For each way to call it, the words after the path; null where the text breaks off. */
  forms: (string[] | null)[];
  /** The lines that it takes up, end excluded. */
  start: number;
  end: number;
}

export const bareName = (word: string): string => programName(word).replace(/\.(py|[cm]?js|ts|sh|rb)$/, "");

export function commonPath(forms: readonly string[][]): string[] {
  const [first = []] = forms;
  const shared = (word: string, at: number): boolean =>
    /^[a-z][a-z\d_:-]*$/.test(word) && !standsForCommand(word) && forms.every((form) => form[at] === word);
  const end = first.findIndex((word, at) => !shared(word, at));
  return end < 0 ? first : first.slice(0, end);
}

function usageTexts(lines: readonly string[], start: number): { texts: string[]; end: number } {
  const opening = (lines[start] ?? "").replace(/^\s*(usage( of)?|synopsis):?/i, "").trim();
  const texts = opening ? [opening.replace(/:$/, "")] : [];
  let end = start + 1;
  if (!opening && lines[end] === "") end++;
  for (; end < start + MAX_USAGE_LINES; end++) {
    const line = lines[end] ?? "";
    const text = line.trim().replace(/^(or:|\$) +/, "");
    const another = texts.length === 0 || text.split(" ")[0] === texts[0]?.split(" ")[0];
    const flagRow = startsWithFlag(text) && (indentOf(line) < 7 || / {2}|^\S+,/.test(text));
    if (text === "" || text.includes(": error: ") || flagRow) break;
    if (another) texts.push(text);
    else if (indentOf(line) > 2 && !/^[A-Z][a-z]+ /.test(text)) texts[texts.length - 1] += ` ${text}`;
    else break;
  }
  return { texts, end };
}

export function findUsage(lines: readonly string[], tool: string): Usage | null {
  let start = lines.findIndex((line) => /^ {0,3}(usage(:|$| of \S+:$)|synopsis$)/i.test(line));
  // yargs and npm open with the bare usage.
  const first = lines.findIndex(Boolean);
  const opening = lines[first] ?? "";
  const bare =
    bareName(opening.split(" ")[0] ?? "") === tool && !/[.:,]( |$)/.test(opening.replaceAll("..", ""));
  if (bare && (start < 0 || opening.includes("<command>"))) start = first;
  if (start < 0) return null;
  const { texts, end } = usageTexts(lines, start);
  const lead = (texts[0] ?? "").split(" ");
  const named = lead.slice(0, 3).findIndex((word) => bareName(word) === tool);
  const skip = (named >= 0 ? named : lead[1] === "-m" ? 2 : 0) + 1;
  const commands = texts.map((text) =>
    text
      .replace(/(?<=\w)\|[\w-]+(?= |$)/, "")
      .split(/ +/)
      .slice(skip),
  );
  const path = commonPath(commands);
  const forms = texts.map((text) => splitWords(text)?.slice(skip + path.length) ?? null);
  return { program: bareName(lead[skip - 1] ?? ""), path, forms, start, end };
}

export interface Synopsis {
  flags: Param[];
  positionals: Param[];
  /** Argparse's `{a,b} ...`. */
  subcommands: string[];
  /** Some of it stands for flags that it does not name. */
  abridged: boolean;
}

function addFlag(words: readonly string[], at: number, found: Synopsis, kind: Kind): number {
  const [, names = "", attached = ""] = /^([^=[<]*)(.*)$/.exec(words[at] ?? "") ?? [];
  const flag = flagNamed(kind.argparse && names === "-h" ? ["-h", "--help"] : names.split("|"));
  const next = words[at + 1] ?? "|";
  const separate = !attached && next !== "|" && !/^[[(]?-/.test(next) && !OPTIONS.test(next);
  const exact = kind.exact || kind.valued.has(flag.name);
  // In hand-written usage, a word that follows a flag may as well be a positional argument.
  if (attached) Object.assign(flag, { type: "string" }, attached[0] === "[" && { optionalValue: true });
  else if (!separate || (kind.top && !exact)) Object.assign(flag, !separate && { type: "switch" });
  else if (next[0] !== "[") Object.assign(flag, { type: "string" }, placeholderShape(next, kind.argparse));
  if (kind.vouched && (attached || separate)) Object.assign(flag, pipedValues(flag.name, attached || next));
  if (kind.top && (kind.argparse || kind.vouched)) flag.required = true;
  let taken = separate && !(kind.top && (!exact || next[0] === "[")) ? 1 : 0;
  while (taken > 0 && (words[at + taken + 1] === next || words[at + taken + 1] === `[${next} ...]`)) taken++;
  if (taken > 1 || (separate && next.includes("..."))) flag.repeats = true;
  // `[-abc]` is a cluster of letters, or one Go flag.
  if (/^(--[\w-]+|-\w)$/.test(flag.name) || kind.argparse) found.flags.push(flag);
  return taken;
}

interface Kind {
  argparse: boolean;
  click: boolean;
  /** The word after a flag is always its value. */
  exact: boolean;
  vouched: boolean;
  /** The flags that the page describes as taking a value. */
  valued: ReadonlySet<string>;
  /** Outside any brackets, and so required. */
  top: boolean;
  depth: number;
}

function addPositional(word: string, found: Synopsis, kind: Kind): void {
  const last = found.positionals.at(-1);
  const name = word.replace(/[<>{}[\]]|\.{2,}/g, "");
  if (last && (name === "" || (name === last.name && !kind.top))) last.repeats = true;
  else if (name !== "") {
    found.positionals.push({
      name,
      position: found.positionals.length,
      ...(kind.argparse && word.startsWith("{") && placeholderShape(word, true)),
      ...(kind.click && /^\{[\w.-]+(\|[\w.-]+)+\}$/.test(word) && { values: name.split("|") }),
      ...(kind.vouched && pipedValues("", word)),
      ...(kind.top && { required: true }),
      ...(word.includes("..") && { repeats: true }),
    });
  }
}

function walk(words: readonly string[], found: Synopsis, kind: Kind): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const group = /^[[(](.*)[\])](\.\.\.)?$/.exec(word);
    if (OPTIONS.test(word)) found.abridged = true;
    else if (["|", "--", "-"].includes(word)) continue;
    else if (kind.argparse && word.startsWith("{") && words[at + 1] === "...") {
      found.subcommands = word.slice(1, -1).split(",");
      return;
    } else if (group && kind.depth < MAX_NESTING) {
      const before = found.positionals.length;
      walk(splitWords(group[1]?.replace(/^(-\w), (?=--)/, "$1|") ?? "") ?? [], found, {
        ...kind,
        top: false,
        depth: kind.depth + 1,
      });
      if (group[2] && found.positionals.length > before) addPositional("...", found, kind);
    } else if (startsWithFlag(word)) at += addFlag(words, at, found, kind);
    else addPositional(word, found, kind);
  }
}

export function readSynopsis(
  words: readonly string[],
  style: string,
  described: readonly Param[] = [],
): Synopsis {
  const found: Synopsis = { flags: [], positionals: [], subcommands: [], abridged: false };
  walk(words, found, {
    argparse: style === "argparse",
    click: style === "click",
    exact: ["argparse", "oclif", "vouched"].includes(style),
    vouched: style === "vouched",
    valued: new Set(style === "other" ? described.filter(takesValue).flatMap(spellings) : []),
    // Of alternatives, none is required.
    top: style !== "vouched" || !words.includes("|"),
    depth: 0,
  });
  return found;
}

export const standsForCommand = (word: string): boolean =>
  COMMAND.test(word) || /^(CMD|ACTION|VERB)$/.test(word);
