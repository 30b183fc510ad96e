import { perObject } from "../memo.ts";
import { CueFinder } from "./cue-finder.ts";
import { type Cues, cuesOf, holdsCues } from "./cues.ts";

/** One sentence that a parser or validator prints. */
export interface Wording<Says extends string> {
  says: Says;
  pattern: RegExp;
  /** With these, most patterns need never be compiled. */
  cues: Cues;
}

/** What a sentence's holes held, without their quotes. */
export interface Holes {
  /** A flag, parameter, key or command. */
  name?: string;
  value?: string;
  /** Where in a JSON input. */
  path?: string;
  /** The type that was wanted. */
  type?: string;
  count?: string;
  /** The rest of the line, as printed. */
  rest?: string;
}

const WORD = `'[^']{0,300}'|"(?:[^"\\\\]|\\\\.){0,300}"|\`[^\`']{0,300}[\`']|\\S{1,300}(?!\\S)|[^\\s:,;)]{1,300}(?=[:,;)]|\\.(?!\\S))`;
const SPECIAL_HOLES: Record<string, string> = {
  "*": ".{0,200}?",
  rest: "(?<rest>.+)",
  count: "(?<count>\\d+)",
};

/**
 * Compiles sentences, each matched from the start of a message in any letter case. They are regular
 * expressions with holes: `{name}` is a word, quoted or bare, and `{*}` is any short text.
 */
export function wordings<Says extends string>(table: Partial<Record<Says, string[]>>): Wording<Says>[] {
  const fill = (_: string, hole: string): string => SPECIAL_HOLES[hole] ?? `(?<${hole}>${WORD})`;
  return (Object.entries(table) as [Says, string[]][]).flatMap(([says, sentences]) =>
    sentences.map((sentence) => {
      const pattern = new RegExp(`^(?:${sentence.replace(/\{([a-z]+|\*)\}/g, fill)})`, "i");
      return { says, pattern, cues: cuesOf(sentence) };
    }),
  );
}

export function unquote(word: string): string {
  const quoted = /^['"`](.*)['"`][.,:;!?)]{0,3}$/s.exec(word);
  return quoted?.[1] ?? word.replace(/(?<=[^.])[.,:;!]$/, "");
}

/** Spares a message the hundreds of sentences whose first cue it lacks. */
const finderOf = perObject(
  (table: readonly Wording<string>[]) => new CueFinder(table.map(({ cues }) => ({ cues }))),
);

/** What each sentence of a table that fits a message says, in the table's order, with what its holes held. */
export function sayingsIn<Says extends string>(
  table: readonly Wording<Says>[],
  message: string,
): (Holes & { says: Says })[] {
  return finderOf(table)
    .readersOf(message)
    .flatMap((index) => {
      const { says, pattern, cues } = table[index] as Wording<Says>;
      const match = holdsCues(message.toLowerCase(), cues) && pattern.exec(message);
      if (!match) return [];
      const filled = Object.entries(match.groups ?? {}).filter(([, text]) => text !== undefined);
      const holes = filled.map(([hole, text]) => [hole, hole === "rest" ? text : unquote(text)]);
      return { ...Object.fromEntries(holes), says };
    });
}
