import { takesCommas } from "../../lexicon/prose.ts";
import type { Param, Shape } from "../../runtime/contract.ts";
import { descriptionOf, type Row, startsWithFlag } from "./lines.ts";

const NAME = /^--?(?:\[no-?\])?[\w?#@](?:[\w+-]|\.(?=\w))*/;
const PAIRS: Record<string, string> = { "<": ">", "[": "]", "{": "}", "(": ")" };

/** Splits at spaces outside brackets. Null when a bracket is left open, as in text that was cut. */
export function splitWords(text: string): string[] | null {
  const words = [""];
  const closers: string[] = [];
  for (const character of text) {
    const closer = PAIRS[character];
    if (closer) closers.push(closer);
    else if (character === closers.at(-1)) closers.pop();
    if (character === " " && closers.length === 0) words.push("");
    else words[words.length - 1] += character;
  }
  return closers.length > 0 ? null : words.filter(Boolean);
}

/** What the stand-in for a value (`{a,b}`, `[a|b]`, `INTEGER`) says of it. */
export function placeholderShape(text: string, generated: boolean): Shape {
  const inner = text.replace(/\.\.\.$/, "").slice(1, -1);
  if (generated && /^\{[^{}]*\}$/.test(text) && !inner.includes("|")) return { values: inner.split(",") };
  // Commander's `<name|id>` is prose; only click's `[a|b]` is enforced.
  if (generated && /^\[[\w.:+-]+(\|[\w.:+-]+)+\]$/.test(text)) return { values: inner.split("|") };
  if (/^<?(u?int(32|64)?|INTEGER( RANGE)?)>?$/.test(text)) return { type: "integer" };
  return { type: /^<?(float(32|64)?|FLOAT( RANGE)?)>?$/.test(text) ? "number" : "string" };
}

const ANY_VALUE =
  /^([A-Z_-]+|(\w+[-_])?(id|uuid|name|path|file|dir|url|date|email|n|num|number|user|key|value)|.*\.\..*)$/;

/** The choices in a hand-written `<a|b>`. In `<id|all>` one of them stands for any value, though not in an order's. */
export function pipedValues(flag: string, placeholder: string): Shape {
  const values = /^=?[<({[]?([\w.-]+(?: ?\| ?[\w.-]+)+)[>)}\]]?$/.exec(placeholder)?.[1]?.split(/ ?\| ?/);
  const isOpen = values?.some((value) => ANY_VALUE.test(value)) && !/sort|order|by$/.test(flag);
  return values && !isOpen ? { values } : {};
}

const CHOICE = "(?!etc\\b|or\\b)[\"'`]?\\w[\\w-]{0,40}[\"'`]?";
/** Prose counts only where it says that these are all, and the list runs to the end of its sentence. */
const ONE_OF = new RegExp(
  `\\b(?:one of:?|(?:allowed|valid) values(?: are:?|:)) (${CHOICE}(?:(?:,? or |, ?| ?\\| ?)${CHOICE}){1,50})(?=\\.?$|\\. [A-Z]|\\)| +[([](?:default|required))`,
  "i",
);
const REPEATS =
  /\[(array|count)\]|\brepeatable\b|\b(may|can) be (repeated|\w+ (more than once|multiple times))/i;

function listedValues(text: string, rest: readonly string[]): string[] | undefined {
  const bullets = rest.indexOf("Possible values:");
  if (bullets >= 0) {
    const values = rest.slice(bullets).flatMap((line) => /^- ([^\s:]+)/.exec(line)?.[1] ?? []);
    return values.length > 0 ? values : undefined;
  }
  const list = /[[(](?:possible values|choices): ([^\])]{1,1500})[\])]/.exec(text)?.[1];
  if (list) {
    const items = list.split(/, (?:default|preset|env):/)[0]?.split(/, ?/) ?? [];
    return items.map((item) => item.trim().replace(/^"(.*)"$/, "$1"));
  }
  const piped = /(?:<options: |: \{)([\w.| -]{1,1500})[>}]/.exec(text)?.[1];
  if (piped?.includes("|")) return piped.replaceAll(" ", "").split("|");
  return ONE_OF.exec(text)?.[1]
    ?.replace(/["'`]/g, "")
    .split(/,? or | ?[,|] ?/)
    .filter(Boolean);
}

/** What the description of a flag or argument adds, in the notations that parsers generate. */
export function describedShape(description: string, rest: readonly string[]): Partial<Param> {
  const text = [description, ...rest].join(" ").slice(0, 4000);
  const values = listedValues(text, rest);
  return {
    ...(values && { values }),
    ...(/(\[|; )required\]|\(required\)|^required[:.]|\. required\.?$/i.test(text) &&
      !/env ?var|\[env:/.test(text) && { required: true }),
    ...(REPEATS.test(text) && { repeats: true }),
    ...descriptionOf(text),
  };
}

const spelled = (name: string): string[] =>
  name.includes("[") ? [name.replace(/\[no-?\]/, ""), name.replace(/[[\]]/g, "")] : [name];

export function flagNamed(names: readonly string[]): Param {
  const name = names.find((candidate) => candidate.startsWith("--")) ?? names[0] ?? "";
  const aliases = [...new Set(names)].filter((other) => other !== name);
  return { name, ...(aliases.length > 0 && { aliases }) };
}

interface Spelling {
  names: string[];
  placeholder: string;
  /** Description that a single space set apart. */
  prose: string;
}

function readSpelling(column: string): Spelling {
  const words =
    splitWords(
      column.replace(/(?<=\w)[|/,](?=-)/g, " ").replace(/ \("\w+"\)|(?<=INTEGER|FLOAT) RANGE/, ""),
    ) ?? column.split(" ");
  const found: Spelling = { names: [], placeholder: "", prose: "" };
  let valued = false;
  for (const [at, written] of words.entries()) {
    const word = written.replace(/,$/, "");
    const name = NAME.exec(word)?.[0];
    const following = words[at + 1];
    const alone = following === undefined || startsWithFlag(following);
    if (name) {
      found.names.push(...spelled(name));
      valued = word.length > name.length;
      if (valued) found.placeholder = word.slice(name.length).replace(/^=(?!\.\.\.)/, "");
    } else if (["/", "|", "or", ""].includes(word)) valued = false;
    else if (!valued && (alone || /^([<[{]|[A-Z][A-Z_=:.-]+$)/.test(word))) {
      [found.placeholder, valued] = [word, true];
    } else return { ...found, prose: words.slice(at).join(" ") };
  }
  return found;
}

function yargsShape(text: string): Shape {
  if (/\[(boolean|count)\]/.test(text)) return { type: "switch" };
  if (text.includes("[number]")) return { type: "number" };
  return /\[(string|array)\]|\[choices:/.test(text) ? { type: "string" } : {};
}

function arity(placeholder: string, style: string): Partial<Param> {
  if (placeholder === "" || placeholder === "...") return { type: "switch" };
  const shape = placeholderShape(
    placeholder,
    ["argparse", "click"].includes(style) || (style === "vouched" && placeholder[0] === "{"),
  );
  if (shape.values) return { type: "string", ...shape };
  if (/^\[[^\]]*\]+(\.\.\.)?$/.test(placeholder)) {
    // `--color[=WHEN]` never takes the next word; `--host [host]` may, so its arity stays unknown.
    return placeholder.startsWith("[=") || style === "other" ? { type: "string", optionalValue: true } : {};
  }
  return shape;
}

/** Typer prints each spelling, and then the type, in a column of its own. */
function columnsOf(row: Row, style: string): [string, string] {
  const columns = row.first.split(/ {2,}/);
  let count = 1;
  while (/^--?[\w-]+,?$|^--[\w-]+[= ]\S+$/.test(columns[count] ?? "")) count++;
  if (style === "click" && /^(<\S+|\[\S+\|\S*|[A-Z]{3,}( RANGE)?)$/.test(columns[count] ?? "")) count++;
  return [columns.slice(0, count).join(" "), columns.slice(count).join(" ")];
}

const TYPE_NAME = /^(str(ing)?s?|stringarray|text|u?int\d*|integer|float\d*|num(ber)?|value|val|arg|list)$/;

export function readFlag(row: Row, style: string): Param[] {
  const [column, description] = columnsOf(row, style);
  const { names, placeholder, prose } = readSpelling(column);
  if (names.length === 0 || names[0] === "-NUM") return [];
  // Some programs, such as find, run several unrelated flags together on a line.
  const unrelated = names.filter((name) => name.length > 2).length > 1 && !/[,|/[]| or /.test(column);
  if (unrelated && style === "other") return names.map((name) => ({ name }));
  const text = `${prose} ${description}`.trim().replace(/^[-:#] /, "");
  const described = describedShape(text, row.rest);
  // A column of choices that wrapped holds only some of them, and prose hides whether a value follows.
  const wrapped = style === "click" && /^[<[]/.test(prose || placeholder) && !splitWords(column);
  const unclear =
    (prose !== "" && placeholder === "" && !/^[A-Z][a-z]/.test(prose)) ||
    (style === "other" && / -\w/.test(` ${prose}`));
  let shape = wrapped ? { type: "string" as const } : unclear ? {} : arity(placeholder, style);
  if (style === "yargs") shape = yargsShape([text, ...row.rest].join(" "));
  if (style === "click" && /^<[\w.-]+(\|[\w.-]+)+>$/.test(placeholder)) {
    shape = { type: "string", values: placeholder.slice(1, -1).split("|") };
  }
  if (style === "vouched" && !takesCommas({ name: "", summary: text })) {
    const listed = /(?:^|[:(] ?)([\w.-]+(?: ?\| ?[\w.-]+)+)(?=\.?$|\)| +[([])/.exec(text)?.[1] ?? "";
    for (const each of shape.type === "string" ? [listed, placeholder] : [])
      shape = { ...shape, ...pipedValues(names.join(" "), each) };
  }
  if (shape.type === "switch") delete described.values;
  // Argparse's and click's dots are for several words after one flag, which a second one would replace.
  const repeats =
    (placeholder.includes("...") && placeholder !== "=..." && style !== "argparse" && style !== "click") ||
    /^(strings|stringArray|list)$/.test(placeholder);
  const held = shape.values ? undefined : /^<?([a-z][\w-]+)/i.exec(placeholder)?.[1]?.toLowerCase();
  const telling = held && !TYPE_NAME.test(held) && !names.includes(`--${held.replaceAll("_", "-")}`);
  const common = {
    ...shape,
    ...described,
    ...(repeats && { repeats }),
    ...(telling && { placeholder: held }),
  };
  // `--no-x` is another flag than `--x`, not another spelling of it. So is `--lower` in click's `--upper / --lower`.
  const isPair = style === "click" && shape.type === "switch";
  const [, off = ""] = isPair ? row.first.split(/ \/ |(?<=--[\w-]+(?: +-\w)?) {2,}(?=--)/) : [];
  const opposite = off ? readSpelling(columnsOf({ ...row, first: off }, style)[0]).names : [];
  const negations = names.filter(
    (name) => !opposite.includes(name) && names.includes(`--${/^--non?-(.+)/.exec(name)?.[1]}`),
  );
  return [
    { ...flagNamed(names.filter((name) => ![...negations, ...opposite].includes(name))), ...common },
    ...[opposite, ...negations.map((name) => [name])].flatMap((some): Param[] =>
      some.length > 0 ? [{ ...flagNamed(some), type: "switch" }] : [],
    ),
  ];
}
