import type { ArgvInvocation } from "../../calls/invocation.ts";
import { isReader } from "../programs.ts";

export const isFlag = (word: string): boolean => /^-{1,2}[^\s\d-]|^--\d/.test(word);
export const flagName = (word: string): string => word.split("=", 1)[0] ?? word;
const bare = (flag: string): string => flag.replace(/^-+/, "");

/** A flag as the caller typed it, and where. */
export interface TypedFlag {
  flag: string;
  index: number;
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
  const typed = argv
    .slice(0, end)
    .map((word, index) => ({ flag: flagName(word), index }))
    .filter(({ flag, index }) => index > 0 && /^-./.test(flag) && !(reader && argv[index - 1] === "-e"));
  // BSD's getopt reads a long flag as the letter "-".
  if (printed === "-" || printed === "--") return typed.find(({ flag }) => /^--./.test(flag));
  const names = spellings(printed).map(bare);
  const loose = (name: string): string => (name.length > 1 ? name.toLowerCase().replace(/[-_]/g, "") : name);
  const whole =
    typed.find(({ flag }) => flag === flagName(printed)) ??
    typed.find(({ flag }) => names.includes(bare(flag))) ??
    // Some parsers print a name in their own spelling, and then without dashes.
    typed.find(({ flag }) => !printed.startsWith("-") && loose(printed) === loose(bare(flag)));
  if (whole) return whole;
  const letter = names.find((name) => name.length === 1);
  const cluster = typed.find(({ flag }) => letter && /^-\w/.test(flag) && flag.includes(letter));
  return cluster && { flag: `-${letter}`, index: cluster.index };
}

export function flagValue(argv: readonly string[], { flag, index }: TypedFlag): string | undefined {
  const word = argv[index] ?? "";
  if (word.startsWith(`${flag}=`)) return word.slice(flag.length + 1);
  const attached = flag.length === 2 ? word.slice(word.indexOf(flag.charAt(1)) + 1) : "";
  return attached || argv[index + 1];
}

/** Where a value was typed: as a word, after `=`, or in a comma list. */
export function findValue(
  argv: readonly string[],
  value: string,
): { flag?: string; index: number } | undefined {
  const holds = (text: string): boolean => text === value || text.split(/[,=]/).includes(value);
  const places = argv.flatMap((word, index) => {
    if (index === 0) return [];
    if (isFlag(word)) {
      if (word.includes("=") && holds(word.slice(word.indexOf("=") + 1)))
        return [{ flag: flagName(word), index }];
      return /^-\w./.test(word) && word.slice(2) === value ? [{ flag: word.slice(0, 2), index }] : [];
    }
    const before = argv[index - 1] ?? "";
    return holds(word) ? [{ flag: isFlag(before) && !before.includes("=") ? before : undefined, index }] : [];
  });
  return places.find((place) => place.flag) ?? places[0];
}

/** Indices of the words that are no flag and, as far as one can tell unaided, no flag's value. */
export function operandIndices(argv: readonly string[]): number[] {
  return argv.flatMap((word, index) => {
    const before = argv[index - 1] ?? "";
    return index === 0 || word.startsWith("-") || (isFlag(before) && !before.includes("=")) ? [] : [index];
  });
}
