import { asText, compareText } from "@/lib/calls/json.ts";
import { squash } from "@/lib/lexicon/words.ts";
import { groupBy } from "@/lib/memo.ts";
import type { SheetRule } from "@/lib/queries/foreseen-sheet.ts";
import { templateTerms } from "@/lib/rules/claims.ts";
import { describeRule, showTemplate } from "@/lib/rules/describe.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";

export const SECTIONS = ["Forgiving", "Commands", "Names", "Values", "Shapes"] as const;

/** A rule as the sheet shows it: what callers may write, beside what the tool gets. */
export interface Line {
  rule: SheetRule;
  section: (typeof SECTIONS)[number];
  pairs: { sources: string[]; target: string }[];
  /** All of its words, in lower case. */
  text: string;
}

function sectionOf(body: RuleBody): Line["section"] {
  if (body.type === "alias") return body.of === "param" ? "Names" : "Commands";
  if (body.type === "normalize" || body.type === "coerce") return "Values";
  if (body.type !== "reshape") return "Forgiving";
  return templateTerms(body.from).command && !body.command ? "Commands" : "Shapes";
}

/** `in-progress` stands for `in_progress` and `inprogress` too. */
const oneSpelling = (words: string[]): string[] =>
  [...groupBy(words, squash).values()].flatMap(
    (same) => same.find((word) => word.includes("-")) ?? same.slice(0, 1),
  );

function pairsOf(body: RuleBody): Line["pairs"] {
  // Its sentence says which values it converts.
  if (body.type === "alias" && body.unit) return [];
  if (body.type === "alias" || body.type === "reshape")
    return [{ sources: [body.from, ...(body.also ?? [])].map(showTemplate), target: showTemplate(body.to) }];
  if (body.type !== "normalize") return [];
  const name = body.param.startsWith("#") ? "" : `${body.param} `;
  return [...groupBy(Object.entries(body.values), ([, to]) => asText(to))].map(([to, entries]) => ({
    sources: oneSpelling(entries.map(([from]) => from)),
    target: name + to,
  }));
}

export function linesOf(rules: SheetRule[]): Line[] {
  const order = ({ rule, pairs }: Line): string => `${rule.body.command ?? ""}\0${pairs[0]?.target ?? ""}`;
  return rules
    .map((rule): Line => {
      const pairs = pairsOf(rule.body);
      const words = [
        describeRule(rule.body),
        rule.body.command,
        ...pairs.flatMap(({ sources, target }) => [...sources, target]),
      ];
      return { rule, section: sectionOf(rule.body), pairs, text: words.join(" ").toLowerCase() };
    })
    .sort((a, b) => compareText(order(a), order(b)));
}
