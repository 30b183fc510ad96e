import { isObject, type Json } from "../calls/json.ts";
import { quoteWord } from "../calls/quote.ts";
import { looksLikeFlag } from "./arguments.ts";
import { holesOf, literalOf, type Pattern, readPattern, spreadHole } from "./holes.ts";
import type { InputTemplate, ReshapeRule } from "./rule.ts";

export interface FlagTemplate {
  flag: string;
  value: Pattern | null;
  /** Written as `--flag=value`. */
  attached: boolean;
}

export type TemplateItem = FlagTemplate | { flag: null; value: Pattern };

/** Splits on spaces, with a shell's quotes and backslashes and none of its expansions. Null if a quote is open. */
function splitWords(text: string): string[] | null {
  if (!/['"\\]/.test(text)) return text.match(/\S+/g) ?? [];
  const words: string[] = [];
  let word: string | null = null;
  let quote = "";
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    const escapes =
      character === "\\" && (quote === "" || (quote === '"' && /["\\$`]/.test(text.charAt(at + 1))));
    if (escapes) word = (word ?? "") + text.charAt(++at);
    else if (character === quote) quote = "";
    else if (!quote && (character === "'" || character === '"')) [quote, word] = [character, word ?? ""];
    else if (quote || !/\s/.test(character)) word = (word ?? "") + character;
    else if (word !== null) {
      words.push(word);
      word = null;
    }
  }
  return quote ? null : word === null ? words : [...words, word];
}

/** A command-line template as flags and operands. The word after a flag is its value. */
export function readTemplate(text: string): TemplateItem[] | null {
  const words = splitWords(text);
  if (!words) return null;
  const items: TemplateItem[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const next = words[at + 1];
    const equals = word.indexOf("=");
    if (!looksLikeFlag(word) || (equals < 0 && word.includes("{"))) {
      items.push({ flag: null, value: readPattern(word) });
    } else if (equals > 0) {
      items.push({ flag: word.slice(0, equals), value: readPattern(word.slice(equals + 1)), attached: true });
    } else if (next === undefined || next === "--" || looksLikeFlag(next)) {
      items.push({ flag: word, value: null, attached: false });
    } else {
      items.push({ flag: word, value: readPattern(next), attached: false });
      at++;
    }
  }
  return items;
}

/** Writes words as a template, quoting those that need it. Holes stay holes. */
export function writeTemplate(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./{}-]+$/.test(word) ? word : quoteWord(word))).join(" ");
}

/** Every string of a JSON template, as a pattern. */
export function patternsIn(template: Json): Pattern[] {
  if (typeof template === "string") return [readPattern(template)];
  if (Array.isArray(template)) return template.flatMap(patternsIn);
  return isObject(template) ? Object.values(template).flatMap(patternsIn) : [];
}

function patternsOf(template: ReshapeRule["from"]): Pattern[] | null {
  if (typeof template !== "string") return patternsIn([template.input, template.rest ?? null]);
  return readTemplate(template)?.flatMap(({ value }) => (value ? [value] : [])) ?? null;
}

function restProblem(from: InputTemplate, to: InputTemplate): string | null {
  const odd = [from, to].findIndex(({ rest }) => rest !== undefined && !/^\{[A-Za-z_]\w*\}$/.test(rest));
  if (odd >= 0) return `${odd === 0 ? "from" : "to"} must have one plain hole as its rest, such as {fields}`;
  if (!from.rest) return null;
  const uses = (template: Json): number =>
    isObject(template)
      ? Object.values(template).reduce((sum: number, item) => sum + uses(item), 0)
      : Number(template === from.rest);
  const name = from.rest.slice(1, -1);
  const holes = patternsOf(to)
    ?.flatMap(holesOf)
    .filter((hole) => hole.name === name);
  const once = uses(to.input) === 1 && holes?.length === 1;
  return once ? null : `to must use ${from.rest} once, as the whole value of a key`;
}

/** Why the two templates cannot make a rule, or null. */
export function templateProblem(rule: Pick<ReshapeRule, "from" | "to" | "beforeCommand">): string | null {
  const { from, to } = rule;
  if (typeof from !== typeof to)
    return "from and to must both be command-line templates, or both JSON templates";
  const [source, target] = [patternsOf(from), patternsOf(to)];
  if (!source || !target) return `${source ? "to" : "from"} has a quote that is never closed`;
  const bound = new Set(source.flatMap(holesOf).map((hole) => hole.name));
  const unbound = target.flatMap(holesOf).find((hole) => !bound.has(hole.name))?.name;
  if (unbound)
    return `to uses {${unbound}}, which from does not have; write {{${unbound}}} for the text itself`;
  const touching = (pattern: Pattern): boolean =>
    pattern.some((part, at) => typeof part === "object" && typeof pattern[at + 1] === "object");
  if (source.some(touching)) return "from has two holes with nothing between them";
  const onlyFlags = (side: ReshapeRule["from"]): boolean =>
    typeof side === "string" && readTemplate(side)?.every(({ flag }) => flag !== null) === true;
  if (rule.beforeCommand && !(onlyFlags(from) && onlyFlags(to)))
    return "from and to may hold only flags, to be moved before the command";
  if (typeof from !== "string") return typeof to === "string" ? null : restProblem(from, to);
  const items = readTemplate(from) ?? [];
  if (items.length === 0) return "from is empty; use a default rule to add an argument";
  const operands = items.flatMap((item) => (item.flag === null ? [item.value] : []));
  if (operands.some((pattern) => literalOf(pattern) === "--")) return "from cannot match past --";
  return operands.filter(spreadHole).length > 1
    ? "from has more than one list among its positional arguments"
    : null;
}
