import { compareText } from "../calls/json.ts";
import type { HintRule, RejectRule, RuleBody } from "../runtime/rule.ts";
import { inlineCode, prose } from "./markdown.ts";

/** A pattern that no rule absorbs. */
export interface UnabsorbedPattern {
  tool: string;
  command: string;
  wrong: string;
  right: string | null;
  allowed?: string[] | null;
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

const MAX_CHOICES = 12;

const scope = (tool: string, command = ""): string => inlineCode(`${tool} ${command}`);
const choices = (list: readonly string[] | null | undefined): string =>
  list?.length && list.length <= MAX_CHOICES ? ` Valid: ${list.map(inlineCode).join(", ")}.` : "";

function ruleLine(rule: RejectRule | HintRule): string {
  const where = scope(rule.tool, rule.command);
  if (rule.type === "hint") return `${where}: on ${inlineCode(rule.contains)}: ${prose(rule.advice)}`;
  const place = [rule.param?.replace(/^#/, "argument "), rule.path, rule.values?.join("|")]
    .filter(Boolean)
    .join(" ");
  const what = [place && inlineCode(place), rule.contains && `text holding ${inlineCode(rule.contains)}`];
  const avoid = rule.strict ? "" : ` do not use ${what.filter(Boolean).join(" with ") || "it"}.`;
  return `${where}:${avoid} ${prose(rule.message)}${choices(rule.choices)}`;
}

function patternLine({ tool, command, wrong, right, allowed }: UnabsorbedPattern): string {
  const advice = right
    ? `use ${inlineCode(right)}, not ${inlineCode(wrong)}.`
    : `${inlineCode(wrong)} does not work.`;
  return `${scope(tool, command)}: ${advice}${right ? "" : choices(allowed)}`;
}

/** An AGENTS.md section of what rules cannot absorb, costliest first. */
export function agentsMarkdown({ patterns, rules, limit = 20 }: Input): string {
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
      .map((pattern) => ({ line: patternLine(pattern), cost: pattern.cost })),
  ].sort((a, b) => b.cost - a.cost || compareText(a.line, b.line));
  const lines = [...new Set(entries.map(({ line }) => `- ${line}`))].slice(0, limit);
  return `## Calling tools\n\n${lines.join("\n") || "There are no known pitfalls."}\n`;
}
