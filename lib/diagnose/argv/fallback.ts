import type { ArgvInvocation } from "../../calls/invocation.ts";
import type { Holes } from "../wording.ts";
import type { Says } from "./complaint.ts";
import { flagName, flagValue, isFlag } from "./words.ts";

const UNKNOWN =
  /\b(unknown|unrecogni[sz]ed|unsupported|unexpected|undefined|illegal|invalid|no such|bad|(not|\w+n't) (an? )?(\w+ )?(recogni[sz]ed?|understand|know|support(ed)?|valid|known|defined|understood|accept(ed)?|allowed|expected)|no longer (supported|available)|(was|been) removed)\b/i;
const LACKS_VALUE =
  /\b(requires|needs|expects|expected|missing|takes|without) (an? |one |its )?(\w+ )?(value|argument|parameter|operand)\b(?! (between|of|in|from))|\b(value|argument) (is )?(missing|required|expected)/i;
const REFUSES_VALUE =
  /\b(must be|should be|expects?|expected|one of|out of range|(cannot|could not|failed to|unable to) (parse|convert)|is not an?)\b/i;
const VALUE_NOUN =
  /\b(value|choice|format|type|mode|level|state|status|field|key|style|method|unit|target|column|option|argument|encoding|codec|algorithm|priority|sort|order|number|integer)s?\b/i;
const ABSENT =
  /\b(no such file|not found|does not exist|denied|unauthori[sz]ed|revision|token|credentials?|ref)\b/i;
const MAX_SENTENCE = 300;

/** Reads a sentence in no known wording by its key words, and by which words of the call it repeats. */
export function guessComplaint(text: string, { argv }: ArgvInvocation): (Holes & { says: Says }) | undefined {
  // Advice names the right flag, not the wrong one.
  const sentence =
    text.slice(0, MAX_SENTENCE).split(/\. +(?=[A-Z])|did you mean|\b(?:use|try|see|run) ['"`-]/i)[0] ?? "";
  const words = new Set(sentence.split(/[\s'"`=,()[\]<>]+/).map((word) => word.replace(/[.:;!?]$/, "")));
  const unknown = UNKNOWN.test(sentence);
  const refused = unknown || REFUSES_VALUE.test(sentence);
  const flags = argv.flatMap((word, index) =>
    index > 0 && isFlag(word) ? [{ flag: flagName(word), index }] : [],
  );
  const named = flags.find(({ flag }) => words.has(flag) && flag !== "--help");
  if (named) {
    const value = flagValue(argv, named);
    const given = value !== undefined && !isFlag(value);
    if (!given && LACKS_VALUE.test(sentence)) return { says: "missing_value", name: named.flag };
    if (/cannot be (used|combined)|mutually exclusive|incompatible|conflicts with/i.test(sentence)) {
      return { says: "conflict", name: named.flag };
    }
    const aboutFlag = /(unknown|unrecogni[sz]ed|no such) (\w+ )?(option|flag|switch|arg)/i.test(sentence);
    const aboutValue = words.has(value ?? "") || /\bvalue\b/i.test(sentence) || REFUSES_VALUE.test(sentence);
    if (given && refused && aboutValue && !aboutFlag && !ABSENT.test(sentence)) {
      return { says: "bad_value", name: named.flag };
    }
    return unknown && !ABSENT.test(sentence) ? { says: "unknown_flag", name: named.flag } : undefined;
  }
  const required = /\b(required|mandatory|missing|must (be )?(provide|specif|suppl|pass|give))/i.test(
    sentence,
  );
  const absentFlag = [...words].find((word) => /^--[a-z]/.test(word) && word !== "--help");
  if (required && absentFlag) return { says: "missing_flag", name: absentFlag };
  const last = [...words].filter(Boolean).findLast((word) => argv.indexOf(word) > 0);
  if (
    last &&
    /\b(sub-?)?command\b/i.test(sentence) &&
    (unknown || /not found|not exist|is not an? /i.test(sentence))
  ) {
    if (argv.indexOf(last) <= 3 && !/fail|exit/i.test(sentence))
      return { says: "unknown_command", name: last };
  }
  if (!refused || ABSENT.test(sentence)) return undefined;
  for (const typed of flags) {
    const value = flagValue(argv, typed) ?? "";
    const byName = typed.flag.length > 3 && words.has(typed.flag.replace(/^-+/, ""));
    const item = value.split(",").find((part) => part !== "" && !isFlag(part) && words.has(part));
    if (item && (byName || VALUE_NOUN.test(sentence) || /one of/i.test(sentence))) {
      return { says: "bad_value", name: typed.flag, value: item };
    }
    if (byName && /\b(option|flag|switch)\b/i.test(sentence) && unknown)
      return { says: "unknown_flag", name: typed.flag };
    if (byName && value && /must be|one of/i.test(sentence)) return { says: "bad_value", name: typed.flag };
  }
  const surplus = /(unexpected|extra|surplus|excess|stray) (\w+ )?(arg|operand|param)/i.test(sentence);
  return last && surplus ? { says: "surplus", name: last } : undefined;
}
