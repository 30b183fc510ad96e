import { type Json, parseJson } from "../../calls/json.ts";
import { BROKEN_JSON, BROKEN_REGEX } from "../argv/embedded.ts";
import { shorten } from "../text.ts";
import type { Fault } from "./ground.ts";
import { entriesOf } from "./paths.ts";

const PYTHON_TYPE_ERROR =
  /not supported between instances of .*'str'|unsupported operand type.*'str'|can't multiply sequence|can only concatenate str|'str' object (?:has no attribute|cannot be interpreted|is not)|must be real number, not str|string indices must be|type str doesn't define/;
/** A list sent as text is walked letter by letter, so that its bracket is looked up as a key. */
const BRACKET_AS_KEY = /: ['"][[{]['"]$|elements .{0,30}must be/;
const BROKEN_URL = /(?:malformed|invalid) URL/i;
const BROKEN_SCRIPT = /^SyntaxError: /;

export const GARBLED_ERRORS = [
  BROKEN_JSON,
  BROKEN_REGEX,
  BROKEN_URL,
  BROKEN_SCRIPT,
  BRACKET_AS_KEY,
  PYTHON_TYPE_ERROR,
];

const isBrokenJson = (value: Json): boolean =>
  typeof value === "string" && /^\s*(\{|\[\s*[{"'])/.test(value) && parseJson(value) === undefined;

/** Inputs that broke a tool which validates nothing, or that could not be read at all. */
export function garbledFaults(line: string, input: Json): Fault[] {
  const error = shorten(line.trim());
  const entries = entriesOf(input);
  const escaping = (cause: string): Fault[] => [{ kind: "escaping", token: null, cause, error }];
  if (typeof input === "string" && isBrokenJson(input)) return escaping("JSON");
  if (typeof input === "string" && BROKEN_SCRIPT.test(line)) return escaping("script syntax");
  if (BROKEN_JSON.test(line) && entries.some(({ value }) => isBrokenJson(value))) return escaping("JSON");
  if (
    BROKEN_REGEX.test(line) &&
    entries.some(({ keys }) => /pattern|regex|query|glob/i.test(keys.at(-1) ?? ""))
  ) {
    return escaping("regular expression");
  }
  if (BROKEN_URL.test(line) && entries.some(({ value }) => /^["']https?:/.test(String(value)))) {
    return escaping("quoted URL");
  }
  const bracket = BRACKET_AS_KEY.test(line);
  if (!bracket && !PYTHON_TYPE_ERROR.test(line)) return [];
  const looksTyped = bracket || /attribute|indices/.test(line) ? /^\s*[[{]/ : /^-?\d+(\.\d+)?$|^\[/;
  const suspects = entries.filter(
    ({ keys, value }) => keys.length === 1 && typeof value === "string" && looksTyped.test(value),
  );
  // An id may be digits and still be text, so it is blamed last.
  const texts = entries.filter(({ keys, value }) => keys.length === 1 && typeof value === "string");
  const lone = texts.length === 1 && !bracket && line.includes("'str'") ? texts[0] : undefined;
  const suspect =
    suspects.find(({ keys }) => !/id$|code|number|token/i.test(keys[0] ?? "")) ?? suspects[0] ?? lone;
  const param = suspect?.keys[0];
  return suspect && param ? [{ kind: "wrong_type", token: param, param, value: suspect.value, error }] : [];
}
