import { canonicalJson, isObject } from "../../calls/json.ts";
import { leafOf } from "../../dotted-name.ts";
import { areSameValue } from "../../lexicon/contrast.ts";
import { areAkin, isLabel, isNumeric, shareWord } from "../../lexicon/spelling.ts";
import { undashed, wordsIn } from "../../lexicon/words.ts";
import { measureNamed } from "../../runtime/normalize/units.ts";
import { countedIn, unitInName } from "./measures.ts";
import { type Arg, isPositional, partsOf, textOf } from "./reading.ts";
import { suffixGained } from "./suffixes.ts";

/** What became of an argument. With no `from` it was added; with no `to`, dropped. */
export interface Change {
  from?: Arg;
  to?: Arg;
}

const MAX_ARGS = 200;

export const sameValue = (a: Arg, b: Arg): boolean =>
  canonicalJson(a.value ?? [null]) === canonicalJson(b.value ?? [null]);

/** A global option that stood behind the command, and now stands before it. */
export const movesAhead = ({ from, to }: Change): boolean => from?.leads === false && to?.leads === true;

export const isKept = ({ from, to }: Change): boolean =>
  from !== undefined &&
  to !== undefined &&
  from.param === to.param &&
  sameValue(from, to) &&
  !movesAhead({ from, to });

/** `--grams 100` and `--mass 100g`. */
function gainsItsUnit(from: Arg, to: Arg): boolean {
  const [number, amount] = [textOf(from.value), textOf(to.value)];
  const unit = isNumeric(number) && amount.startsWith(number) && unitInName(from.param);
  return !!unit && measureNamed(amount.slice(number.length), [unit]) !== undefined;
}

/** Whether `to` holds the text of `from` as a whole word or a JSON string. */
export function wraps(from: Arg, to: Arg): boolean {
  if (gainsItsUnit(from, to)) return true;
  const [inner, outer] = [textOf(from.value), textOf(to.value)];
  if (inner === "" || outer.length <= inner.length || typeof from.value === "boolean") return false;
  if (/^[{[]/.test(outer)) return outer.includes(JSON.stringify(inner)) || outer.includes(`:${inner}`);
  const at = outer.indexOf(inner);
  return at >= 0 && !/[\p{L}\p{N}]/u.test(outer.charAt(at - 1) + outer.charAt(at + inner.length));
}

export const namesAkin = (a: Arg, b: Arg): boolean =>
  !isPositional(a) && !isPositional(b) && areAkin(leafOf(a.param), leafOf(b.param));

/** `--json` and `--output json`: the switch lives on as a value. */
export const spellsSwitch = (from: Arg, to: Arg): boolean =>
  (from.value === undefined || from.value === true) &&
  typeof to.value === "string" &&
  isLabel(to.value) &&
  (areAkin(leafOf(from.param), to.value) || areSameValue(undashed(leafOf(from.param)), to.value));

const isValued = (arg: Arg): boolean => arg.value !== undefined && typeof arg.value !== "boolean";
const named = (a: Arg, b: Arg): boolean => !isPositional(a) && !isPositional(b);
const sameArity = (a: Arg, b: Arg): boolean => (a.value === undefined) === (b.value === undefined);

/** From the surest sign that two arguments are one, to the weakest. */
const SIGNS: ((from: Arg, to: Arg) => boolean)[] = [
  (from, to) => from.param === to.param && sameValue(from, to),
  (from, to) => from.param === to.param && named(from, to),
  (from, to) => textOf(from.value) === textOf(to.value) && namesAkin(from, to),
  (from, to) => isValued(from) && textOf(from.value) === textOf(to.value),
  (from, to) => from.param !== to.param && wraps(from, to),
  spellsSwitch,
  (from, to) => (countedIn(from, to) ?? suffixGained(from, to)) !== undefined,
  (from, to) => sameArity(from, to) && namesAkin(from, to),
  (from, to) =>
    isPositional(from) &&
    isPositional(to) &&
    shareWord(wordsIn(textOf(from.value)), wordsIn(textOf(to.value))),
  (from, to) => from.param === to.param,
];

/** Both hold a number, or a word that the other could stand for: no free text, and no yes or no. */
function holdAlike(from: Arg, to: Arg): boolean {
  const [before, after] = [textOf(from.value), textOf(to.value)];
  const isWord = (text: string): boolean => isLabel(text) && !/^(true|false)$|:/i.test(text);
  return isNumeric(after) ? isNumeric(before) || isWord(before) : isWord(before) && isWord(after);
}

/** With nothing else changed, one flag may stand for another that holds the same sort of thing. */
function couldReplace(from: Arg, to: Arg): boolean {
  return named(from, to) && sameArity(from, to) && (from.value === undefined || holdAlike(from, to));
}

/** An object that the other call lacks stands for its members, if one of them is loose in that call. */
function opened(args: Arg[], others: Arg[]): Arg[] {
  const loose = others.filter((other) => !args.some(({ param }) => param === other.param));
  return args.flatMap((arg) => {
    const lone =
      isObject(arg.value) && !others.some((other) => other.param === arg.param || sameValue(other, arg));
    const members = (lone && partsOf(arg)) || [];
    const isLoose = (member: Arg): boolean =>
      loose.some(
        (other) =>
          leafOf(other.param) === leafOf(member.param) || (isValued(other) && sameValue(other, member)),
      );
    return members.some(isLoose) ? members : arg;
  });
}

/** Pairs each argument of one call with what it became in another, down into JSON values. */
export function pairArguments(before: Arg[], after: Arg[]): Change[] {
  const [given, fixed] = [before.slice(0, MAX_ARGS), after.slice(0, MAX_ARGS)];
  const [left, right] = [new Set(opened(given, fixed)), new Set(opened(fixed, given))];
  const changes: Change[] = [];
  for (const sign of SIGNS) {
    for (const from of left) {
      const to = [...right].find((other) => sign(from, other));
      if (!to) continue;
      left.delete(from);
      right.delete(to);
      const [inner, outer] =
        from.param === to.param && !sameValue(from, to) ? [partsOf(from), partsOf(to)] : [];
      changes.push(...(inner && outer ? pairArguments(inner, outer) : [{ from, to }]));
    }
  }
  const [[from], [to]] = [[...left], [...right]];
  if (from && to && left.size + right.size === 2 && couldReplace(from, to)) return [...changes, { from, to }];
  return [...changes, ...[...left].map((one) => ({ from: one })), ...[...right].map((one) => ({ to: one }))];
}
