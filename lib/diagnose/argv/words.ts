import type { ArgvInvocation } from "../../calls/invocation.ts";
import { undashed } from "../../lexicon/words.ts";
import { type Flag, readArguments } from "../../runtime/arguments.ts";
import { isReader } from "../programs.ts";

// Finds what an error prints among the words of a call. No contract is asked, since the program has the last word.

export type TypedFlag = Pick<Flag, "name" | "value" | "index">;

export const flagName = (word: string): string => word.split("=", 1)[0] ?? word;

/** Those after `--` too, of which the next program may complain. */
export function flagsOf(argv: readonly string[]): TypedFlag[] {
  const { flags, end } = readArguments(argv);
  const handedOn = end < argv.length ? readArguments(argv.slice(end)).flags : [];
  return [...flags, ...handedOn.map((flag) => ({ ...flag, index: flag.index + end }))];
}

export const operandIndices = (argv: readonly string[]): number[] =>
  readArguments(argv).operands.flatMap(({ value, index }) => (value.startsWith("-") ? [] : [index]));

/** One letter of a word such as `-rn` or `-jall`, with what follows it for its value. */
export function letterOf({ name, value, index }: TypedFlag, letter: string): TypedFlag {
  return { name: `-${letter}`, value: name.slice(name.indexOf(letter) + 1) || value, index };
}

/** The spellings in `-s, --state <state>`, `-n/--limit` or a bare `state`. */
export function spellings(printed: string): string[] {
  const flags = [...printed.matchAll(/(?<=^|[\s,/|'"(])--?[^\s,/|='"<[)]+/g)].map((match) => match[0]);
  return flags.length > 0 && /^['"(]?-/.test(printed) ? flags : [flagName(printed)];
}

export const longSpelling = (printed: string): string | undefined =>
  spellings(printed).find((flag) => flag.startsWith("--"));

export function findFlag(invocation: ArgvInvocation, printed: string): TypedFlag | undefined {
  const { argv } = invocation;
  // What follows `--` or `-e` is a pattern to grep, but the next program's flag to `npm run`.
  const reader = isReader(invocation);
  const end = reader && argv.includes("--") ? argv.indexOf("--") : argv.length;
  const flags = flagsOf(argv);
  // A program takes for a flag whatever opens with a dash, and prints it as typed.
  const typed = argv.slice(0, end).flatMap((word, index) => {
    if (index === 0 || !/^-[^=]/.test(word) || (reader && argv[index - 1] === "-e")) return [];
    return [
      { name: flagName(word), value: flags.find((flag) => flag.index === index)?.value ?? null, index },
    ];
  });
  // BSD's getopt reads a long flag as the letter "-".
  if (printed === "-" || printed === "--") return typed.find(({ name }) => /^--./.test(name));
  const names = spellings(printed).map(undashed);
  const loose = (name: string): string => (name.length > 1 ? name.toLowerCase().replace(/[-_]/g, "") : name);
  const whole =
    typed.find(({ name }) => name === flagName(printed)) ??
    typed.find(({ name }) => names.includes(undashed(name))) ??
    // Some parsers print a name in their own spelling, and then without dashes.
    typed.find(({ name }) => !printed.startsWith("-") && loose(printed) === loose(undashed(name)));
  const letter = names.find((name) => name.length === 1);
  if (whole || !letter) return whole;
  const cluster = typed.find(({ name }) => /^-\w/.test(name) && name.includes(letter));
  return cluster && letterOf(cluster, letter);
}

/** Where a value was typed, whole or in a comma list: after which flag, if any. */
export function findValue(argv: readonly string[], value: string): { flag?: string } | undefined {
  const holds = (text: string | null): boolean => text === value || !!text?.split(/[,=]/).includes(value);
  const flags = flagsOf(argv);
  const flag =
    flags.find((each) => holds(each.value))?.name ??
    flags.find(({ name }) => /^-\w./.test(name) && name.slice(2) === value)?.name.slice(0, 2);
  return flag || argv.slice(1).some(holds) ? { flag } : undefined;
}
