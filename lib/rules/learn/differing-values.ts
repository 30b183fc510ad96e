import { areSameValue, valueContrast } from "../../lexicon/contrast.ts";
import { areAkin, isNumeric } from "../../lexicon/spelling.ts";
import { SCALES } from "../../lexicon/values.ts";
import { squash } from "../../lexicon/words.ts";
import { itemsOf } from "./fault.ts";
import { countedIn } from "./measures.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";
import { suffixGained } from "./suffixes.ts";

// What it shows of a renaming when the fix gave the new name another value.

const isQuantity = (text: string): boolean => /^-?\d+(\.\d+)? ?[a-z%]{0,7}$/i.test(text);

/** The new name counts in another unit, or takes one item where the old took a list. */
export function isReadOtherwise(from: Arg, written: Arg[]): boolean {
  const before = textOf(from.value);
  const after = written.map(({ value }) => textOf(value));
  if (after.includes(before) || written.some((to) => suffixGained(from, to))) return false;
  if (isQuantity(before) && after.some(isQuantity)) return true;
  const items = Array.isArray(from.value) ? itemsOf(from.value) : before.split(/\s*[,;]\s*/);
  const pieces = after.length > 1 ? [...items, ...before.split(/\s+/)] : items;
  return pieces.length > 1 && after.some((text) => pieces.includes(text));
}

/** A coercion or a mapping plausibly turns the one value into the other: `Done` into `completed`, `high` into 2. */
export function isTranslation(from: Arg, to: Arg): boolean {
  if (countedIn(from, to) ?? suffixGained(from, to)) return true;
  const [before, after] = [itemsOf(from.value), itemsOf(to.value)];
  const translates = (word: string, other: string): boolean =>
    word.trim() === other ||
    (isNumeric(other)
      ? SCALES.some((scale) => scale.includes(word.toLowerCase()))
      : (areAkin(word, other) || areSameValue(word, other)) && !valueContrast(word, other));
  return before.length === after.length && before.every((word, at) => translates(word, after[at] ?? ""));
}

/** The fix said the rest of it apart: `--date D` needed `--to D` too, `--wind` a `--metric wind`, and a name its surname. */
export function carriesOn(from: Arg, added: Arg): boolean {
  const [given, text] = [textOf(from.value), textOf(added.value)];
  if (text.length < 3 || typeof added.value === "boolean" || isPositional(added) || isNumeric(text))
    return false;
  const pieces = given.split(/ |(?<=\d)T(?=\d)/);
  return (
    text === given || squash(text) === squash(from.param) || (pieces.length === 2 && pieces.includes(text))
  );
}
