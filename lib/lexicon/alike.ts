import { LOOSELY_ALIKE } from "./meanings.ts";
import { isRespelling } from "./spelling.ts";
import { areSynonyms, givesMany } from "./verbs.ts";
import { stemsIn } from "./words.ts";

const sameWord = (a: string, b: string): boolean =>
  areSynonyms(a, b) ||
  (givesMany(a) && givesMany(b)) ||
  LOOSELY_ALIKE.some((group) => group.has(a) && group.has(b));

/** Looser than a respelling: the names may well mean one thing. Enough to pair a retry, not to rewrite a call. */
export function isAlike(a: string, b: string): boolean {
  const [first, second] = [stemsIn(a), stemsIn(b)];
  const within = (some: string[], all: string[]): boolean =>
    some.length > 0 && some.every((word) => word === "in" || all.some((other) => sameWord(word, other)));
  const [x, y] = [first.join(""), second.join("")];
  const sameStem = x.length >= 5 && x.slice(0, 5) === y.slice(0, 5) && first.length + second.length === 2;
  return isRespelling(a, b) || within(first, second) || within(second, first) || sameStem;
}
