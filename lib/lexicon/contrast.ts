import {
  type Axis,
  COMPARISONS,
  INDIRECTIONS,
  isNegated,
  LIMITS,
  NOTHINGS,
  OPPOSITES,
  QUALIFIERS,
  SUBJECTS,
} from "./meanings.ts";
import { wordsOf } from "./thesaurus.ts";
import { CHOICES } from "./values.ts";
import { squash, wordsIn } from "./words.ts";

// Signs that two names or values ask for different things. Each answer is a sentence, or null for no sign.

const VALUES: Axis[] = CHOICES.map((senses) => senses.map((sense) => new Set(wordsOf(sense))));

const meaningsOn = (axis: Axis, words: string[]): Axis =>
  axis.filter((meaning) => words.some((word) => meaning.has(word) || meaning.has(word.replace(/s$/, ""))));

/** Both sides have a meaning on the axis, and none in common. */
function differOn(axis: Axis, a: string[], b: string[]): boolean {
  const [first, second] = [meaningsOn(axis, a), meaningsOn(axis, b)];
  return first.length > 0 && second.length > 0 && !first.some((meaning) => second.includes(meaning));
}

/** `unread` beside `read`, `inactive` beside `active`. */
const negatesByPrefix = (a: string[], b: string[]): boolean =>
  a.some((word) =>
    b.some((other) => other.length > 3 && ["un", "in", "non", "no", "dis"].some((no) => no + other === word)),
  );

function isNegatedOnOneSide(a: string[], b: string[]): boolean {
  // `--no-color` may well be `--color never`.
  const lacks = (words: string[]): boolean => !isNegated(words) && !words.some((word) => NOTHINGS.has(word));
  return (
    ((isNegated(a) || negatesByPrefix(a, b)) && lacks(b)) ||
    ((isNegated(b) || negatesByPrefix(b, a)) && lacks(a))
  );
}

const isLimit = (words: string[]): boolean => words.some((word) => LIMITS.has(word));

/** A word of `some` that qualifies its value, where `others` has no word for the same. */
function unmatchedQualifier(some: string[], others: string[]): string | undefined {
  const axes = [...QUALIFIERS, ...(some.length > 1 ? [INDIRECTIONS] : [])];
  const implied = (word: string): boolean =>
    // A limit is a maximum already, and `filePath` is a path whatever the other name calls it.
    (/^max/.test(word) && isLimit(others)) ||
    (meaningsOn(INDIRECTIONS, [word]).length > 0 && meaningsOn(SUBJECTS, some).length === 0);
  return some.find(
    (word) =>
      !implied(word) &&
      axes.flat().some((meaning) => meaning.has(word) && !others.some((other) => meaning.has(other))),
  );
}

function reversal(from: string, to: string, a: string[], b: string[]): string | null {
  if (isNegatedOnOneSide(a, b))
    return `Only one of ${from} and ${to} is negated, so they may ask for opposites.`;
  const opposed = [...OPPOSITES, ...QUALIFIERS].some((axis) => differOn(axis, a, b));
  return opposed ? `${to} is the opposite of ${from}, or another measure.` : null;
}

/** What the words of a template's source say that those of its result do not. */
export function wordingContrast(from: string, to: string): string | null {
  const [a, b] = [wordsIn(from), wordsIn(to)];
  // A filter writes "since" as a comparison.
  const compares = meaningsOn(COMPARISONS, b).length > 0;
  const lost = compares ? undefined : unmatchedQualifier(a, b);
  return reversal(from, to, a, b) ?? (lost ? `${from} says "${lost}", and ${to} does not.` : null);
}

export function nameContrast(from: string, to: string): string | null {
  if (squash(from) === squash(to)) return null;
  const [a, b] = [wordsIn(from), wordsIn(to)];
  const reversed = reversal(from, to, a, b);
  if (reversed) return reversed;
  const lost = unmatchedQualifier(a, b);
  if (lost) return `${from} says "${lost}" and ${to} does not, so the same value may mean something else.`;
  // Adding to a list where the caller may have meant to set it loses nothing.
  const gained = unmatchedQualifier(
    b.filter((word) => word !== "add"),
    a,
  );
  if (gained)
    return `${to} says "${gained}" and ${from} does not, so the same value may mean something else.`;
  // `--per-page` is a limit, and `--page` is not.
  const about = (words: string[]): string[] =>
    words.includes("per") || words.includes("size") ? words.filter((word) => word !== "page") : words;
  return differOn(SUBJECTS, about(a), about(b)) ? `${from} and ${to} are about different things.` : null;
}

export function valueContrast(from: string, to: string): string | null {
  if (squash(from) === squash(to)) return null;
  const [a, b] = [wordsIn(from), wordsIn(to)];
  // `not started` is a name for `todo`, so a negation counts only against the very word that it negates.
  const sameWord = a.some((word) => b.includes(word)) || negatesByPrefix(a, b) || negatesByPrefix(b, a);
  if (sameWord && isNegatedOnOneSide(a, b))
    return `Only one of ${from} and ${to} is negated, so they may ask for opposites.`;
  const degree =
    sameWord &&
    [...a, ...b].find(
      (word) =>
        /^(part(ly|ial|ially)|half|almost|nearly)$/.test(word) && a.includes(word) !== b.includes(word),
    );
  if (degree) return `Only one of ${from} and ${to} says "${degree}".`;
  if (areSameValue(from, to) || [a, b].some((words) => words.includes("not"))) return null;
  const distinct = [...VALUES, ...OPPOSITES, ...QUALIFIERS, SUBJECTS].some((axis) => differOn(axis, a, b));
  return distinct ? `${to} is something else than ${from}, not another word for it.` : null;
}

/** Two known words for one value: `done` and `completed`. */
export const areSameValue = (a: string, b: string): boolean =>
  VALUES.some((axis) => meaningsOn(meaningsOn(axis, wordsIn(a)), wordsIn(b)).length > 0);
