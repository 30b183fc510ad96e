import { ENDINGS, FORMS, isLoaded, WHOLE_WORDS } from "../../lexicon/shortenings.ts";
import { singular, wordsIn } from "../../lexicon/words.ts";
import type { Certainty } from "./mend.ts";

/** Whether a word that only one of two names has may be overlooked. `added`: the caller wrote it. */
export type Spare = (word: string, place: { trailing: boolean; added: boolean }) => boolean;

export interface Respelling<T> {
  choice: T;
  certainty: Certainty;
  /** It differs in letter case and separators alone. */
  sameLetters: boolean;
}

const MIN_LETTERS = 3;
const MAX_ABBREVIATION = 4;
const MAX_LETTERS = 100;

const MAX_REMEMBERED = 4096;

interface Spelling {
  letters: string;
  /** None where a sign or a separator may mean something: `-created`, `c++`, `v1-2`. */
  words: string[];
}

// A contract's names are compared with every wrong one.
const remembered = new Map<string, Spelling>();

function spellingOf(name: string): Spelling {
  const known = remembered.get(name);
  if (known) return known;
  const plain = /^_*\p{L}[\p{L}\p{N} _:-]*$/u.test(name) && !/\d[ _-]\d|:\P{L}|:$/u.test(name);
  const letters = (
    plain ? name.replace(/[ _:-]/g, "") : name.replace(/(?<=^\p{L})\.(?=\d+$)/u, "")
  ).toLowerCase();
  const spelling = { letters, words: plain ? wordsIn(name) : [] };
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (name.length <= MAX_LETTERS) remembered.set(name, spelling);
  return spelling;
}

export const lettersOf = (name: string): string => spellingOf(name).letters;

/** Listed values are often whole names that begin alike (`niger`, `nigeria`), so only a few letters shorten one. */
export function shortensValue(given: string, real: string): boolean {
  const [short = "", long = ""] = [given, real].map(lettersOf).sort((a, b) => a.length - b.length);
  const rest = long.slice(short.length);
  const isOneWord = [given, real].every((name) => spellingOf(name).words.length === 1);
  if (!isOneWord || singular(short) === singular(long) || ENDINGS.has(rest)) return true;
  return short.length <= MAX_ABBREVIATION && rest.length > 1;
}

function isSameWord(given: string, real: string): boolean {
  if (given[0] !== real[0]) return false;
  if (singular(given) === singular(real)) return true;
  const [short, long] = given.length < real.length ? [given, real] : [real, given];
  if (short.length < MIN_LETTERS || !long.startsWith(short) || /\d/.test(long)) return false;
  const rest = long.slice(short.length);
  if (ENDINGS.has(rest)) return true;
  // A `trainer` is no `train`, nor `regional` a `region`.
  if (short.length > MAX_ABBREVIATION && /^(er|or|al)s?$/.test(rest)) return false;
  // One letter too many is a typo, or another thing: `jsonl`.
  return !WHOLE_WORDS.has(short) && !isLoaded(rest) && !(long === given && rest.length === 1);
}

function isShortening(ours: string[], theirs: string[], spare: Spare): boolean {
  const added = ours.length > theirs.length;
  const [few, many] = added ? [theirs, ours] : [ours, theirs];
  let matched = 0;
  for (const word of many) {
    const next = few[matched];
    if (next !== undefined && (added ? isSameWord(word, next) : isSameWord(next, word))) matched++;
    else if (!spare(word, { trailing: next === undefined, added })) return false;
  }
  return matched === few.length;
}

function beginsAlike(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= MIN_LETTERS && (a.startsWith(b) || b.startsWith(a));
}

const spareForms: Spare = (word, { trailing }) => trailing && FORMS.has(word);

/**
 * The choices that `given` may be another spelling of. One with the very same letters leaves no other. One that
 * merely begins alike is a rival: `--out` is not `--output` while `--out-dir` would do as well.
 */
export function respellings<T>(
  given: string,
  choices: readonly T[],
  namesOf: (choice: T) => string[],
  spareFor: (choice: T) => Spare = () => spareForms,
): Respelling<T>[] {
  if (given.length > MAX_LETTERS) return [];
  const { letters, words } = spellingOf(given);
  const same = choices.filter((choice) => namesOf(choice).some((name) => lettersOf(name) === letters));
  if (same.length > 0 || words.length === 0)
    return same.map((choice) => ({ choice, certainty: "sure", sameLetters: true }));
  return choices.flatMap((choice) => {
    const names = namesOf(choice)
      .map(spellingOf)
      .filter((name) => name.words.length > 0);
    const sure = names.some((name) => isShortening(words, name.words, spareFor(choice)));
    return sure || names.some((name) => beginsAlike(letters, name.letters))
      ? [{ choice, certainty: sure ? "sure" : "rival", sameLetters: false } as const]
      : [];
  });
}
