import { isObject, type Json } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import { literalOf, loneHole, type Pattern, readPattern } from "../runtime/holes.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";
import { readTemplate } from "../runtime/template.ts";
import type { ToolEvidence } from "./evidence.ts";
import { maskOf, outlineOfInvocation, outlineOfValue, SERIAL } from "./outline.ts";

/** Stands for a rule that looks inside text, and so could tell any two pieces of it apart. */
const ANY = null;

type Named = string | typeof ANY;

const namedIn = (pattern: Pattern): Named[] => (loneHole(pattern) ? [] : [literalOf(pattern) ?? ANY]);

function namedInJson(value: Json): Named[] {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).flatMap(namedInJson);
  return namedIn(readPattern(String(value)));
}

const wordsOf = (path = ""): string[] => path.split(/[ /]/).filter((word) => !word.startsWith("{"));

/** The values that a rule reads in a call. The names of flags and keys are in every outline. */
function namedBy(rule: RuleBody): Named[] {
  switch (rule.type) {
    case "alias":
      return rule.of === "command" ? wordsOf(rule.from) : [];
    case "normalize":
      return Object.keys(rule.values);
    case "reshape":
      return typeof rule.from === "string"
        ? (readTemplate(rule.from) ?? []).flatMap(({ value }) => (value ? namedIn(value) : []))
        : [...wordsOf(rule.from.name), ...namedInJson(rule.from.input)];
    case "reject":
      return [...(rule.values ?? []), ...(rule.contains && !rule.expansion ? [ANY] : [])];
    case "hint":
      return rule.contains.match(SERIAL) ? [ANY] : [];
    default:
      return [];
  }
}

function masksIn(outline: (hide: (free: { text: string }) => string) => unknown): string[] {
  const masks: string[] = [];
  outline(({ text }) => `${masks.push(maskOf(text))}`);
  return masks;
}

/** Of the calls that stand for others. */
const hiddenIn = perObject(({ mistakes, working }: ToolEvidence) => {
  const standing = [...mistakes.filter(({ others }) => others), ...working.filter(({ count }) => count > 1)];
  return standing.map(({ invocation }) => ({
    text: JSON.stringify(invocation),
    isProgram: "argv" in invocation,
    masks: masksIn((hide) => outlineOfInvocation(invocation, hide)),
  }));
});

/** Whether a rule names free text, such as one id, by which it might tell apart calls that were tallied as one. */
export function needsEveryCall(rule: RuleBody, tallied: ToolEvidence): boolean {
  const named = eachSource(rule).flatMap(namedBy);
  const masksOf = (texts: Named[]): string[] => masksIn((hide) => outlineOfValue(texts, "", hide));
  const [values, scope] = [masksOf(named), masksOf(wordsOf(rule.command))];
  const looksInside = named.includes(ANY);
  if (!looksInside && values.length + scope.length === 0) return false;
  const command = scope.length === 0 ? (wordsOf(rule.command).at(-1) ?? "") : "";
  return hiddenIn(tallied).some(
    ({ text, isProgram, masks }) =>
      text.includes(command) &&
      (rule.type === "hint" ||
        // A server's operations are named in full, however odd their names.
        masks.some((mask) => looksInside || values.includes(mask) || (isProgram && scope.includes(mask)))),
  );
}
