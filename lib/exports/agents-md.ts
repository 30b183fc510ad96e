import { compareText } from "../calls/json.ts";
import type { HintRule, RejectRule, RuleBody } from "../runtime/rule.ts";
import { WHOLE_SHELL } from "../runtime/rule.ts";
import type { Exported } from "./exported.ts";
import { inlineCode, prose } from "./markdown.ts";
import { type Pitfall, pitfallAdvice, validChoices } from "./pitfall.ts";

const NO_ADVICE = "There is no advice to give yet.";

/** A pattern that no rule absorbs. */
export interface UnabsorbedPattern {
  /** One of its mistakes: one with the commonest fix, if any was fixed. */
  example: Pitfall;
  /** In any one unit, such as tokens. */
  cost: number;
  /** The ids of the rules that answer it. */
  rules?: string[];
}

interface Input {
  patterns: UnabsorbedPattern[];
  rules: (RuleBody & { id?: string })[];
  /** Every line is paid for in every session, so the section stays short. */
  limit?: number;
}

const scope = (tool: string, command = ""): string => inlineCode(`${tool} ${command}`);

function ruleLine(rule: RejectRule | HintRule): string {
  const where = scope(rule.tool, rule.command);
  const subject = rule.tool === WHOLE_SHELL ? "a shell line" : where;
  if (rule.type === "hint")
    return `If ${subject} fails with ${inlineCode(rule.contains)}: ${prose(rule.advice)}`;
  const place = [rule.param?.replace(/^#/, "argument "), rule.path, rule.values?.join("|")]
    .filter(Boolean)
    .join(" ");
  const text = rule.expansion ? "a shell expansion that opens with" : "text holding";
  const what = [place && inlineCode(place), rule.contains && `${text} ${inlineCode(rule.contains)}`];
  const avoid = rule.strict ? "" : ` do not use ${what.filter(Boolean).join(" with ") || "it"}.`;
  return `${where}:${avoid} ${prose(rule.message)}${validChoices(rule.choices)}`;
}

function patternLine({ example }: UnabsorbedPattern): string[] {
  const advice = pitfallAdvice(example);
  return advice ? [`${scope(example.fingerprint.tool, example.fingerprint.command)}: ${advice}`] : [];
}

/** An AGENTS.md section of what rules cannot absorb, costliest first. */
export function agentsMarkdown({ patterns, rules, limit = 20 }: Input): Exported {
  const advising = rules
    .filter((rule) => rule.type === "reject" || rule.type === "hint")
    .filter((rule) => !rule.observe);
  const answers = (rule: { id?: string }, pattern: UnabsorbedPattern): boolean =>
    rule.id !== undefined && pattern.rules?.includes(rule.id) === true;
  const entries = [
    ...advising.map((rule) => ({
      line: ruleLine(rule),
      cost: patterns.reduce((sum, pattern) => sum + (answers(rule, pattern) ? pattern.cost : 0), 0),
    })),
    ...patterns
      .filter((pattern) => !advising.some((rule) => answers(rule, pattern)))
      .flatMap((pattern) => patternLine(pattern).map((line) => ({ line, cost: pattern.cost }))),
  ].sort((a, b) => b.cost - a.cost || compareText(a.line, b.line));
  const all = [...new Set(entries.map(({ line }) => `- ${line}`))];
  const lines = all.length > 0 ? all.slice(0, limit) : [NO_ADVICE];
  const cut = `Only the ${limit} costliest of ${all.length} lines are given; export one tool to see more of its own.`;
  const notes = all.length === 0 ? [NO_ADVICE] : all.length > limit ? [cut] : [];
  return { text: `## Calling tools\n\n${lines.join("\n")}\n`, notes };
}
