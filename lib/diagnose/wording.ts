import { type Cues, cuesOf, holdsCues } from "./cues.ts";

/** One sentence that a parser or validator prints. */
export interface Wording<Says extends string> {
  says: Says;
  pattern: RegExp;
  /** With these, most patterns need never be compiled. */
  cues: Cues;
  /** The pairs of letters in the first cues, which rule out most messages sooner than a search does. */
  pairs: number[][];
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

const pairAt = (text: string, at: number): number =>
  ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);

/**
 * Compiles sentences, each matched from the start of a message in any letter case. They are regular
 * expressions with holes: `{name}` is a word, quoted or bare, and `{*}` is any short text.
 */
export function wordings<Says extends string>(table: Partial<Record<Says, string[]>>): Wording<Says>[] {
  const fill = (_: string, hole: string): string => SPECIAL_HOLES[hole] ?? `(?<${hole}>${WORD})`;
  return (Object.entries(table) as [Says, string[]][]).flatMap(([says, sentences]) =>
    sentences.map((sentence) => {
      const cues = cuesOf(sentence);
      const pattern = new RegExp(`^(?:${sentence.replace(/\{([a-z]+|\*)\}/g, fill)})`, "i");
      const pairs = (cues[0] ?? []).map((cue) => Array.from(cue.slice(1), (_, at) => pairAt(cue, at)));
      return { says, pattern, cues, pairs };
    }),
  );
}

export function unquote(word: string): string {
  const quoted = /^['"`](.*)['"`][.,:;!?)]{0,3}$/s.exec(word);
  return quoted?.[1] ?? word.replace(/(?<=[^.])[.,:;!]$/, "");
}

/** Hundreds of sentences are tried on one message in turn. */
const last = { message: "", lowered: "", pairs: new Uint8Array(1024) };

function mayMatch({ cues, pairs }: Wording<string>, message: string): boolean {
  if (message !== last.message) {
    last.message = message;
    last.lowered = message.toLowerCase();
    last.pairs.fill(0);
    for (let at = 0; at + 1 < last.lowered.length; at++) last.pairs[pairAt(last.lowered, at)] = 1;
  }
  for (const own of pairs) {
    let held = 0;
    while (held < own.length && last.pairs[own[held] as number]) held++;
    if (held === own.length) return holdsCues(last.lowered, cues);
  }
  return false;
}

export function holesOf(wording: Wording<string>, message: string): Holes | undefined {
  const match = mayMatch(wording, message) && wording.pattern.exec(message);
  if (!match) return undefined;
  const filled = Object.entries(match.groups ?? {}).filter(([, text]) => text !== undefined);
  return Object.fromEntries(filled.map(([hole, text]) => [hole, hole === "rest" ? text : unquote(text)]));
}
