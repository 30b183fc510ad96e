import type { ArgvInvocation, Invocation } from "../../calls/invocation.ts";
import { canonicalJson, isObject, type Json, parseJson } from "../../calls/json.ts";
import { isRedactedOrCut } from "../../calls/placeholders.ts";
import { joinWords } from "../../calls/quote.ts";
import { LIKELY_WORDS, operationPath, possiblePath } from "../../diagnose/command-path.ts";
import { perObject } from "../../memo.ts";
import { type Hints, type Positional, readArguments } from "../../runtime/arguments.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { ToolEvidence } from "../evidence.ts";

/** One thing that a caller gave. */
export interface Arg {
  /** As a rule names it: `--state`, `#1`, `files.*.path`, `--filter.title.like`. */
  param: string;
  /** Undefined for a flag that takes none. */
  value: Json | undefined;
  /** Tells it from the other arguments of its call. */
  at: string;
  /** Redacted, cut or left to the shell: not what the tool received. */
  opaque: boolean;
  /** The value may really be a positional argument that follows a switch. */
  guessed: boolean;
  /** A flag that stands before the command. */
  leads?: boolean;
}

export interface Reading {
  /** The command's words, then the positional arguments. */
  words: Arg[];
  /** How many of them the contract confirms as the command, and how many more could be. */
  confirmed: number;
  likely: number;
  /** Flags, or the top keys of JSON input. */
  named: Arg[];
}

export const textOf = (value: Json | undefined): string =>
  typeof value === "string" ? value : value === undefined ? "" : canonicalJson(value);

export const isPositional = (arg: Arg): boolean => arg.param.startsWith("#");

export function showInvocation(invocation: Invocation): string {
  return "argv" in invocation ? joinWords(invocation.argv) : `${invocation.name} ${textOf(invocation.input)}`;
}

function arg(param: string, value: Json | undefined, at: string, expands = false): Arg {
  return { param, value, at, opaque: expands || isRedactedOrCut(textOf(value)), guessed: false };
}

/** A flag that some mistake or fix gave with no value takes none, whatever follows it elsewhere. */
const switchHints = perObject((evidence: ToolEvidence): Hints => {
  const bare = evidence.mistakes
    .flatMap(({ kind, invocation, fix }) => [
      kind === "missing_required" ? null : invocation,
      fix?.invocation,
    ])
    .flatMap((call) => (call && "argv" in call && call.tool === evidence.tool ? [call.argv] : []))
    .flatMap((argv) => readArguments(argv, evidence.contract ?? undefined).flags)
    .filter((flag) => flag.value === null && flag.guessed);
  const switches = new Set(bare.map((flag) => flag.name));
  return { takesValue: (flag) => (switches.has(flag) ? false : undefined), isCommand: () => false };
});

function readArgv({ argv, expanding }: ArgvInvocation, evidence: ToolEvidence): Reading {
  const read = readArguments(argv, evidence.contract ?? undefined, switchHints(evidence));
  const path = read.operands
    .slice(0, read.pathIndices.length)
    .map(({ value, index }) => arg("#", value, `${index}`));
  // `--labels [value]` in a help text may take the next word, where nothing else could.
  const loose = (index: number): Positional | undefined =>
    read.node.positionals.length === 0 &&
    read.flags.some((flag) => flag.index === index && flag.value === null && flag.param?.optionalValue)
      ? read.positionals.find((word) => word.index === index + 1)
      : undefined;
  // In `--only a b`, a word that no argument takes is one more value of the flag.
  const further = read.positionals.flatMap(({ value, index, param }): Arg[] => {
    const spare = !param || param === read.node.spill || (param.name === "args" && !param.required);
    const flag =
      read.command?.complete && spare ? read.flags.findLast((one) => one.index < index)?.param : null;
    return flag?.repeats ? [arg(flag.name, value, `${index}`, expanding.includes(index))] : [];
  });
  const operands = read.positionals
    .filter(({ index }) => !loose(index - 1) && !further.some(({ at }) => at === `${index}`))
    .map(({ value, index }) => arg("#", value, `${index}`, expanding.includes(index)));
  const named = read.flags.map(({ name, param, value, index, valueIndex, offset, guessed }): Arg => {
    const expands = expanding.includes(valueIndex ?? index);
    return {
      ...arg(param?.name ?? name, value ?? loose(index)?.value, `${index}:${offset ?? 0}`, expands),
      guessed,
      leads: index < (read.operands[0]?.index ?? 0),
    };
  });
  return {
    words: [...path, ...operands],
    confirmed: path.length,
    likely: Math.min(possiblePath(read).length, Math.max(path.length, LIKELY_WORDS)),
    named: [...named, ...further],
  };
}

export function readInvocation(invocation: Invocation, evidence: ToolEvidence): Reading {
  if ("argv" in invocation) return readArgv(invocation, evidence);
  const words = pathWords(operationPath(invocation.name, evidence.contract)).map((word, at) =>
    arg("#", word, `${at}`),
  );
  const entries = isObject(invocation.input) ? Object.entries(invocation.input) : [];
  const named = entries.map(([key, value]) => arg(key, value, `.${key}`));
  return { words, confirmed: words.length, likely: words.length, named };
}

/** What an object, a list of objects or a flag's JSON holds, one level down; null for any other value. */
export function partsOf({ param, value, at, opaque }: Arg): Arg[] | null {
  const inFlag = /^-[^.]*$/.test(param) && typeof value === "string";
  const held = inFlag && !opaque ? parseJson(value) : value;
  if (isObject(held))
    return Object.entries(held).map(([key, item]) => arg(`${param}.${key}`, item, `${at}.${key}`));
  if (!Array.isArray(held) || held.length === 0 || !held.every(isObject)) return null;
  return held.map((item, index) => arg(`${param}.*`, item, `${at}.${index}`));
}

/** The `param` and `path` by which a value rule points at an argument. */
export function siteOf(name: string): { param: string; path?: string } {
  const dot = name.startsWith("-") ? name.indexOf(".") : -1;
  return dot < 0 ? { param: name } : { param: name.slice(0, dot), path: name.slice(dot + 1) };
}

export const nameOf = ({ param, path }: { param?: string; path?: string }): string =>
  [param, path].filter(Boolean).join(".");
