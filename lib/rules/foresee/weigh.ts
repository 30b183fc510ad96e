import { plural } from "../../plural.ts";
import type { Rule, RuleBody } from "../../runtime/rule.ts";
import { eachSource } from "../../runtime/sources.ts";
import { summarize } from "../backtest.ts";
import type { Assessment, Credit, ToolEvidence } from "../evidence.ts";
import { changedWorking } from "../judge/changed-calls.ts";
import { creditsOf } from "../judge/credit.ts";
import { meetsMistakes, replay } from "../judge/replay.ts";
import { rigFor } from "../judge/rig.ts";
import type { Agreement, Result } from "../judge/verdict.ts";
import { showInvocation } from "../learn/reading.ts";
import { countOf, mistakesIn } from "../tally.ts";

/** A rule for each thing that this one reads, down to single values. */
export function singlesOf(rule: RuleBody): RuleBody[] {
  if (rule.type !== "normalize") return eachSource(rule);
  return Object.entries(rule.values).map(([from, to]) => ({ ...rule, values: { [from]: to } }));
}

const having = (results: Result[], ...wanted: Agreement[]): Result[] =>
  results.filter(({ agreement }) => wanted.includes(agreement));
const total = (results: Result[]): number => countOf(mistakesIn(results));

/** What the logs hold against a rule with one source. Most meet no call at all, and cost two look-ups. */
export function contradictionOf(single: RuleBody, evidence: ToolEvidence): string | undefined {
  const rule = { ...single, id: "(assessed)", revision: 0 };
  const [changed] =
    evidence.working.length > 0 ? changedWorking([rule], rigFor([rule], evidence), evidence) : [];
  if (changed) return `It would change a call that worked: ${showInvocation(changed.call.invocation)}`;
  if (!meetsMistakes(single, evidence)) return undefined;
  const { results } = replay(single, evidence, []);
  const against = having(results, "contradicts");
  const { mistake, fix } = against[0]?.of ?? {};
  if (!mistake || !fix || total(against) <= total(having(results, "agrees", "weak"))) return undefined;
  return `A caller who wrote ${showInvocation(mistake.invocation)} meant something else: ${showInvocation(fix)}`;
}

/** A foreseen rule needs no fix to rest on, and has already been held to the lexicon's bar. */
export function weigh(
  body: RuleBody,
  risks: string[],
  evidence: ToolEvidence,
  approved: Rule[],
): { assessment: Assessment; credits: Credit[] } {
  const rule = { ...body, id: "(assessed)", revision: 0 };
  const tried = meetsMistakes(body, evidence) ? replay(body, evidence, approved) : null;
  const results = tried?.results ?? [];
  const backtest = summarize([rule], tried?.rig ?? rigFor([rule], evidence), results, evidence);
  const fixes = total(having(results, "agrees", "weak"));
  const grounds = [
    `Foreseen: the contract of ${body.tool} has its target and lacks its sources, which commonly mean the same.`,
    ...(fixes > 0 ? [`Callers made this very change in ${plural(fixes, "fix", "fixes")}.`] : []),
  ];
  return {
    assessment: { backtest, recommended: risks.length === 0, grounds, risks, discards: [] },
    credits: creditsOf(results, true),
  };
}
