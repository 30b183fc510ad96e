import { asText, type Json } from "../../calls/json.ts";
import { printedChoices } from "../lists.ts";
import { shorten } from "../text.ts";
import type { Issue } from "./issue.ts";
import { entriesOf } from "./paths.ts";

const NOUN = "(?:param(?:eter)?|arg(?:ument)?|field|property|key|option|attribute)s?";
const UNKNOWN = new RegExp(
  `\\b(?:unknown|unrecogni[sz]ed|unexpected|unsupported|unpermitted|no such|(?:not|\\w+n't) (?:an? )?(?:known|valid|recogni[sz]ed|supported|accept|support|recogni[sz]e)) (?:\\w+ )?${NOUN}\\b`,
  "i",
);
const TYPE =
  /\b(?:must be|should be|expected|expects|has to be|needs to be|is not) (?:to be |of type |type )?(?:an? )?(?:valid )?(string|number|integer|int|boolean|array|list|object)\b/i;
const VALUE =
  /\b(?:one of|out of range|between -?\d|(?:valid|allowed|supported|accepted) (?:values|options|choices)|invalid[_ ](?:enum|value|choice))/i;
const MISSING = new RegExp(
  `\\b(?:missing|required|must (?:provide|specify|supply))\\b.{0,20}?\\b${NOUN}:? ['"\`]([\\w.]+)['"\`]`,
  "i",
);

export const KEY_WORDS = [UNKNOWN, TYPE, VALUE, MISSING];

/** Reads a sentence in no known wording by its key words, and by which keys or values of the input it repeats. */
export function guessIssue(line: string, input: Json): Issue | undefined {
  const sentence = line.slice(0, 300);
  const error = shorten(line.trim());
  // A list of what is allowed names other keys than the wrong one.
  const head = sentence.split(/\b(?:one of|(?:valid|allowed|supported|accepted) \w+s\b)/i)[0] ?? "";
  const words = new Set(head.split(/[^\w-]+/));
  const entries = entriesOf(input)
    .slice(1)
    .filter(({ keys }) => !/^\d+$/.test(keys.at(-1) ?? ""));
  const byKey = entries.filter(({ keys }) => words.has(keys.at(-1) ?? ""));
  const byValue = entries.filter(({ value }) => typeof value === "string" && words.has(value));
  const both = byKey.find(({ value }) => words.has(asText(value)));
  const path = (both ?? byKey.at(-1) ?? byValue[0])?.keys.join(".");
  const missing = MISSING.exec(sentence)?.[1];
  if (missing) return { says: "missing_key", name: missing, error };
  if (path === undefined) return undefined;
  if (byKey.length > 0 && !both && UNKNOWN.test(sentence)) return { says: "unknown_key", path, error };
  const type = TYPE.exec(sentence)?.[1];
  if (type && byKey.length > 0) return { says: "wrong_type", path, type, error };
  return VALUE.test(sentence)
    ? { says: "bad_value", path, error, allowed: printedChoices([line], 0) }
    : undefined;
}
