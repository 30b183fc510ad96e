import type { Invocation } from "../../calls/invocation.ts";
import { leafOf } from "../../dotted-name.ts";
import { literalOf } from "../../runtime/holes.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { eachSource } from "../../runtime/sources.ts";
import { readTemplate } from "../../runtime/template.ts";
import { templateTerms } from "../claims.ts";
import { textOf } from "../learn/reading.ts";

/** Finds the few calls that a rule could touch. It may offer too many, and never too few. */
export type Lookup<T> = (rule: RuleBody, alsoHolding?: string) => T[];

const tokensOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function tokensIn(invocation: Invocation): string[] {
  if (!("argv" in invocation))
    return tokensOf(`${invocation.name} ${textOf(invocation.input).replace(/\\[nrt]/g, " ")}`);
  // `-rn5` may be three flags, or one with its value attached.
  const clusters = invocation.argv.filter((word) => /^-[^-]{2,40}$/.test(word));
  const pieces = clusters.flatMap((word) => [...word].flatMap((letter, at) => [letter, word.slice(at)]));
  return tokensOf([...invocation.argv.slice(1), ...pieces].join(" "));
}

const named = (param: string): string => (param.startsWith("#") ? "" : leafOf(param));

/** A call that the rule touches holds every token of one of these texts. */
function needlesOf(rule: RuleBody): string[] {
  switch (rule.type) {
    case "alias":
      return rule.of === "tool" ? [""] : [rule.of === "param" ? named(rule.from) : rule.from];
    case "normalize":
      return Object.keys(rule.values);
    case "ignore":
      return [named(rule.param)];
    case "reshape": {
      const { command, terms } = templateTerms(rule.from);
      const items = typeof rule.from === "string" ? (readTemplate(rule.from) ?? []) : [];
      const words = items.map(({ value }) => value && literalOf(value));
      return [[command, ...terms.map(({ name }) => name), ...words].join(" ")];
    }
    case "coerce":
      return [named(rule.param)];
    case "reject":
      return rule.values ?? [rule.param ? named(rule.param) : (rule.command?.split(" ").at(-1) ?? "")];
    default:
      return [""];
  }
}

/** `otherNames` gives the real spellings of a call's flags and command, which rules match as well. */
export function indexByWord<T>(
  items: T[],
  invocationOf: (item: T) => Invocation,
  otherNames: (item: T) => string,
): Lookup<T> {
  const postings = new Map<string, Set<T>>();
  for (const item of items) {
    for (const token of [...tokensIn(invocationOf(item)), ...tokensOf(otherNames(item))]) {
      postings.set(token, (postings.get(token) ?? new Set<T>()).add(item));
    }
  }
  const holding = (needle: string): T[] => {
    const sets = tokensOf(needle).map((token) => postings.get(token) ?? new Set<T>());
    const [rarest, ...others] = sets.sort((a, b) => a.size - b.size);
    return rarest ? [...rarest].filter((item) => others.every((set) => set.has(item))) : items;
  };
  return (rule, alsoHolding = "") => [
    ...new Set(
      eachSource(rule)
        .flatMap(needlesOf)
        .flatMap((needle) => holding(`${needle} ${alsoHolding}`)),
    ),
  ];
}
