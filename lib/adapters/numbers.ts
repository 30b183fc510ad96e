import { type Json, parseJson } from "../calls/json.ts";

/** Each number of a JSON text, replaced. Strings are stepped over by hand: a pattern would overflow on long ones. */
function mapNumbers(text: string, replace: (digits: string) => string): string {
  let quoted = false;
  return text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') quoted = !quoted;
    return quoted || token === '"' ? token : replace(token);
  });
}

const LONG = /[\d.]{16}/;

/**
 * A double for each number that parsing would round, such as a 64-bit id. Two ids that round alike get
 * neighbouring doubles, so that each is known again wherever a rule has moved it.
 */
function standIns(text: string): Map<string, number> {
  const [taken, rounded] = [new Set<number>(), new Set<string>()];
  mapNumbers(text, (digits) => {
    const value = Number(digits);
    if (
      LONG.test(digits) &&
      String(value) !== digits &&
      Number.isFinite(value * 2) &&
      Math.abs(value) > 1e-300
    )
      rounded.add(digits);
    else taken.add(value);
    return digits;
  });
  return new Map(
    Array.from(rounded, (digits) => {
      let value = Number(digits);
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

/** JSON for a value that `parseExact` made of `original`, with the digits that parsing rounded off put back. */
export function stringifyLike(original: string, value: unknown): string {
  const text = JSON.stringify(value);
  if (!LONG.test(original)) return text;
  const exact = new Map(Array.from(standIns(original), ([digits, number]) => [String(number), digits]));
  return mapNumbers(text, (rounded) => exact.get(rounded) ?? rounded);
}
