import { distance } from "fastest-levenshtein";
import { isNegated } from "./meanings.ts";
import { sensesOf } from "./thesaurus.ts";
import { squash, stemsIn, wordsIn } from "./words.ts";

/** The ways to space a name. Rules match values in any letter case, so these are all lower case. */
export function spacings(name: string): string[] {
  const words = /^[\p{L}][\p{L}\p{N} _-]*$/u.test(name) ? wordsIn(name) : [];
  const joined = words.length > 1 ? [" ", "-", "_", ""].map((joint) => words.join(joint)) : [];
  return [...new Set([name.toLowerCase(), ...joined])];
}

function sameStem(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < 3) return a === b;
  if (long.startsWith(short)) return true;
  return short.length >= 5 && a.slice(0, 3) === b.slice(0, 3) && distance(a, b) <= 2;
}

export function shareWord(a: string[], b: string[]): boolean {
  return a.some((word) => b.some((other) => sameStem(word, other)));
}

/** One name is the other respelled, inflected or qualified: `updated` and `updatedAt`, `status` and `state`. */
export function areAkin(a: string, b: string): boolean {
  if (isShortFlag(a) || isShortFlag(b)) return false;
  if (squash(a) === squash(b)) return true;
  const [first, second] = [wordsIn(a), wordsIn(b)];
  if (isNegated(first) !== isNegated(second)) return false;
  const within = (some: string[], all: string[]): boolean => some.length > 0 && coveredBy(some, all);
  return within(first, second) || within(second, first);
}

/** One name is the other respelled, mistyped, or with words added. */
export function isRespelling(a: string, b: string): boolean {
  const [first, second] = [stemsIn(a), stemsIn(b)];
  if (first.length === 0 || second.length === 0) return false;
  if (first.every((word) => second.includes(word)) || second.every((word) => first.includes(word)))
    return true;
  const [x, y] = [first.join(""), second.join("")];
  const shorter = Math.min(x.length, y.length);
  const swapped = x.length === y.length && [...x].sort().join() === [...y].sort().join();
  return x === y || (shorter >= 4 && shorter <= 60 && distance(x, y) <= (swapped || shorter > 9 ? 2 : 1));
}

/** A short label, as an enum's member is: no free text, path, URL or id. */
export function isLabel(text: string): boolean {
  return /^\p{L}[\p{L}\p{N} _:-]{0,39}$/u.test(text) && !/\d{3}/.test(text) && text.split(" ").length <= 3;
}

export const isNumeric = (text: string): boolean => /^-?\d+(\.\d+)?$/.test(text);

/** A letter or a cluster of letters, which says nothing of its meaning and differs between builds of a program. */
export const isShortFlag = (name: string): boolean => /^-[^-.]{1,4}$/.test(name);

/** Every word of `some` has its like in `all`. */
export const coveredBy = (some: string[], all: string[]): boolean =>
  some.every((word) => shareWord([word], all));

const SPELLED_TWICE = sensesOf(`
  colour color | flavour flavor | harbour harbor | labour labor | odour odor | favourite favorite | behaviour behavior |
  centre center | theatre theater | fibre fiber | licence license | catalogue catalog | tyre tire |
  tyres tires | lustre luster | matt matte | grey gray | mould mold | plough plow | aluminium aluminum | enrol enroll |
  fulfil fulfill | fertiliser fertilizer | fertilise fertilize | sterilise sterilize | sanitise sanitize |
  organise organize | authorise authorize | finalise finalize | analyse analyze | jewellery jewelry | adviser advisor
`);

/** The name as the other side of the Atlantic writes it. */
export function otherSpellings(name: string): string[] {
  const words = wordsIn(name);
  const other = words.map(
    (word) =>
      SPELLED_TWICE.find(({ names }) => names.includes(word))?.names.find((one) => one !== word) ?? word,
  );
  return other.join() === words.join() ? [] : [other.join("-")];
}
