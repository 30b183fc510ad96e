import { type Json, parseJson } from "../calls/json.ts";
import { perValue } from "../memo.ts";

/**
 * Each number of a JSON text, replaced; `key` is the last one before it. Strings are stepped over by hand: a pattern
 * would overflow on long ones.
 */
function mapNumbers(text: string, replace: (digits: string, key: string) => string): string {
  let [opened, key] = [-1, ""];
  return text.replace(/\\.|"(?:\s*:)?|-?\d[\d.eE+-]*/g, (token, at: number) => {
    if (token[0] !== '"') return opened < 0 ? replace(token, key) : token;
    if (opened >= 0 && token.length > 1) key = text.slice(opened, at);
    opened = opened < 0 ? at : -1;
    return token;
  });
}

const LONG = /[\d.](?:[\d.]{15}|[eE][-+]?\d{3}(?<=[:,[]\s*-?[\d.]+[eE][-+]?\d{3}))/;

/** The nearest double that has neighbours on both sides: `1e400` would be infinite, and written as `null`. */
const bounded = (digits: string): number =>
  (digits[0] === "-" ? -1 : 1) * Math.min(Math.max(Math.abs(Number(digits)), 1e-300), 1e300);

/**
 * A double for each number that parsing would round, such as a 64-bit id. Two ids that round alike get
 * neighbouring doubles, so that each is known again wherever a rule has moved it.
 */
function standIns(text: string): Map<string, number> {
  const [taken, rounded] = [new Set<number>(), new Set<string>()];
  mapNumbers(text, (digits) => {
    const value = Number(digits);
    if (LONG.test(`:${digits}`) && String(value) !== digits && /^[^eE]*[1-9]/.test(digits))
      rounded.add(digits);
    else taken.add(value);
    return digits;
  });
  return new Map(
    Array.from(rounded, (digits) => {
      let value = bounded(digits);
      // Steps that differ for each number, or a list of consecutive ids would take quadratic time.
      while (taken.has(value)) value *= 1 + Number.EPSILON * taken.size;
      taken.add(value);
      return [digits, value];
    }),
  );
}

/** Parses a text that `stringifyLike` will write again. */
export function parseExact(text: string): Json | undefined {
  const value = parseJson(text);
  if (value === undefined || !LONG.test(text)) return value;
  const numbers = standIns(text);
  return parseJson(mapNumbers(text, (digits) => String(numbers.get(digits) ?? digits)));
}

const RESPELLED = /[:,[]\s*-?\d+(?:\.\d*0\b|[\d.]*[eE])/;

/**
 * To many readers `1.0` is another type than `1`. A number gets its spelling back where that is beyond doubt: by its
 * key, or else by its value, unless that value has become more frequent.
 */
function spelledLike(original: string, text: string): string {
  const spellings = new Map<string, string[]>();
  const note = (place: string, digits: string): unknown =>
    spellings.get(place)?.push(digits) ?? spellings.set(place, [digits]);
  mapNumbers(original, (digits, key) => {
    for (const place of [`${Number(digits)}`, `${Number(digits)} ${key}`]) note(place, digits);
    return digits;
  });
  mapNumbers(text, (digits, key) => {
    for (const place of [digits, `${digits} ${key}`]) note(`now ${place}`, digits);
    return digits;
  });
  const turns = new Map<string, number>();
  const isMixed = perValue((place: string) => new Set(spellings.get(place)).size > 1);
  return mapNumbers(text, (digits, key) => {
    const place = spellings.has(`${digits} ${key}`) ? `${digits} ${key}` : digits;
    const [before = [], now = []] = [spellings.get(place), spellings.get(`now ${place}`)];
    if (!isMixed(place)) return now.length <= before.length ? (before[0] ?? digits) : digits;
    const turn = turns.get(place) ?? 0;
    turns.set(place, turn + 1);
    return place !== digits && now.length === before.length ? (before[turn] ?? digits) : digits;
  });
}

/** JSON for a value that `parseExact` made of `original`, with its numbers written as they were there. */
export function stringifyLike(original: string, value: unknown): string {
  let text = JSON.stringify(value);
  if (LONG.test(original)) {
    const exact = new Map(Array.from(standIns(original), ([digits, number]) => [String(number), digits]));
    text = mapNumbers(text, (rounded) => exact.get(rounded) ?? rounded);
  }
  return RESPELLED.test(original) ? spelledLike(original, text) : text;
}
