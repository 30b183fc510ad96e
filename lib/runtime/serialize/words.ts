import { joinWords } from "../../calls/quote.ts";
import type { Flag } from "../arguments.ts";

/** A word of a command line under repair. */
export interface Word {
  value: string;
  /** Only a shell knows the value, so the word may be moved but never read, copied or dropped. */
  expands: boolean;
  /** Known only in a shell line. */
  expansions?: string[];
  /** Its place in the caller's argv; null for a word that a rule wrote. */
  source: number | null;
  /** It differs in a part from the word that it replaces, whose quoting it keeps. */
  inPlace?: boolean;
}

export const newWord = (value: string): Word => ({ value, expands: false, source: null });

export const valuesOf = (words: readonly Word[]): string[] => words.map((word) => word.value);

export function expandingOf(words: readonly Word[]): number[] {
  return words.flatMap((word, index) => (word.expands ? [index] : []));
}

/** The line to paste; null where it would lose an expansion, or be too long to help. */
export function pasteable(words: readonly Word[]): string | null {
  const line = joinWords(valuesOf(words));
  return words.some((word) => word.expands) || line.length > 400 || line.includes("\n") ? null : line;
}

/** A flag with its value. A value that opens with a dash is attached, so that it cannot pass for a flag. */
export function flagWords(name: string, value: Word | null, attached = false): Word[] {
  if (value === null) return [newWord(name)];
  const dashed = /^-./.test(value.value);
  if (value.expands || !(attached || dashed)) return [newWord(name), value];
  if (name.length > 2) return [newWord(`${name}=${value.value}`)];
  return dashed ? [newWord(name + value.value)] : [newWord(name), value];
}

export function valueWord(words: readonly Word[], { index, valueIndex, value }: Flag): Word | null {
  if (value === null || valueIndex === null) return null;
  if (valueIndex !== index) return words[valueIndex] ?? null;
  return { ...newWord(value), expands: words[index]?.expands ?? false };
}

/** Puts words in place of a flag's own word, or of its letter in a cluster. A separate value stays. */
export function replaceFlagWord(words: readonly Word[], flag: Flag, replacement: readonly Word[]): Word[] {
  if (flag.offset === null) return words.toSpliced(flag.index, 1, ...replacement);
  const cluster = words[flag.index]?.value ?? "";
  const before = cluster.slice(1, flag.offset);
  const after = flag.valueIndex === flag.index ? "" : cluster.slice(flag.offset + 1);
  const letters = (text: string): Word[] => (text ? [newWord(`-${text}`)] : []);
  const parts =
    replacement.length > 0
      ? [...letters(before), ...replacement, ...letters(after)]
      : letters(before + after);
  return words.toSpliced(flag.index, 1, ...parts);
}

/** Removes flags with their values, from the last to the first so that indices stay true. */
export function removeFlags(words: readonly Word[], flags: readonly Flag[]): Word[] {
  return flags.reduceRight(
    (rest, flag) => {
      const separate = flag.valueIndex !== null && flag.valueIndex !== flag.index;
      return replaceFlagWord(separate ? rest.toSpliced(flag.index + 1, 1) : rest, flag, []);
    },
    [...words],
  );
}

export function setFlagValue(words: readonly Word[], flag: Flag, value: string): Word[] {
  const word = words[flag.index]?.value ?? "";
  if (flag.valueIndex === flag.index && value !== "") {
    return words.with(flag.index, newWord(word.slice(0, word.length - (flag.value?.length ?? 0)) + value));
  }
  if (flag.valueIndex === flag.index)
    return replaceFlagWord(words, flag, flagWords(flag.name, newWord(""), true));
  if (!/^-\D/.test(value)) return words.with(flag.index + 1, newWord(value));
  return replaceFlagWord(words.toSpliced(flag.index + 1, 1), flag, flagWords(flag.name, newWord(value)));
}
