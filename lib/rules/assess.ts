import { groupBy } from "../memo.ts";
import { plural } from "../plural.ts";
import type { Rule, RuleBody } from "../runtime/rule.ts";
import { summarize } from "./backtest.ts";
import { checkRules } from "./check.ts";
import type { Assessment, Backtest, ToolEvidence } from "./evidence.ts";
import { forgivingGrounds } from "./judge/forgiving.ts";
import { countedSessions, groundsOf } from "./judge/grounds.ts";
import { hazardsOf } from "./judge/hazards.ts";
import { type Replay, replay } from "./judge/replay.ts";
import { spareCases } from "./judge/spare.ts";
import { factsOf } from "./learn/facts.ts";
import { isPortable } from "./learn/idea.ts";
import { fitOf } from "./learn/reach.ts";
import { isScripted } from "./learn/working-calls.ts";
import { countOf, mistakesIn } from "./tally.ts";
import { trimAssessment } from "./trim/assess.ts";

export interface Appraisal extends Assessment {
  /** A call that it rewrites could succeed with the wrong answer. */
  hazardous: boolean;
  /** It rests on as much evidence as a recommendation needs. */
  founded: boolean;
  results: Replay["results"];
}

const ADVICE: Partial<Record<RuleBody["type"], string>> = {
  reject: "It refuses calls, which is for a person to decide.",
  hint: "It only gives advice, whose wording is for a person to check.",
  retry: "It runs calls again, which is for a person to decide.",
};

/** Each mapping of a rule needs grounds of its own: one that fixes show does not vouch for the rest. */
function groundsFor(
  tried: Replay,
  evidence: ToolEvidence,
  approved: Rule[],
): { grounds: string[]; gaps: string[] } {
  const { rule, results } = tried;
  if (rule.type === "forgive") return forgivingGrounds(rule, evidence);
  const mappings =
    rule.type === "normalize" ? [...groupBy(Object.entries(rule.values), ([, to]) => `${to}`)] : [];
  const { grounds, gap } = groundsOf(rule, results, evidence);
  if (rule.type !== "normalize" || mappings.length < 2) return { grounds, gaps: gap ? [gap] : [] };
  const gaps = mappings.flatMap(([to, entries]) => {
    const part = { ...rule, values: Object.fromEntries(entries) };
    const lacking = groundsOf(part, replay(part, evidence, approved).results, evidence).gap;
    return lacking ? [`${entries[0]?.[0]} → ${to}: ${lacking}`] : [];
  });
  return { grounds, gaps };
}

/** A `forgive` rule meets every kind of mistake, so some caller has always given up and made do with another call. */
const TOLERATED_SHARE = 0.2;
const TOLERATED_FIXES = 2;

/** The fixes that did something else, and whether they are enough to count against the rule. */
function dissentOf({ absorbed }: Backtest, { rule, results }: Replay): { said: string[]; counts: boolean } {
  const against = countOf(mistakesIn(results.filter(({ agreement }) => agreement === "contradicts")));
  return {
    said: against > 0 ? [`${plural(against, "fix", "fixes")} did something else.`] : [],
    counts: rule.type !== "forgive" || against > Math.max(TOLERATED_FIXES, absorbed * TOLERATED_SHARE),
  };
}

function overreach(rule: RuleBody, evidence: ToolEvidence): string[] {
  const facts = factsOf(evidence);
  const fits = (isPortable(rule) ? facts.commands(rule.command) : []).map((command) => ({
    command,
    fit: fitOf(rule, command, facts),
  }));
  const wrong = fits.some(({ fit }) => fit === "fits") && fits.find(({ fit }) => fit === "objects");
  return wrong ? [`It also reaches ${wrong.command}, where the contract does not bear it out.`] : [];
}

/** `approved` are the other rules. One that is itself approved keeps the credit for all that it acts on first. */
export function appraise(
  body: RuleBody,
  evidence: ToolEvidence,
  approved: Rule[],
  isApproved = false,
): Appraisal {
  if (body.type === "trim")
    return { ...trimAssessment(body, evidence), hazardous: true, founded: true, results: [] };
  const tried = replay(body, evidence, approved);
  const spare = spareCases(tried, evidence, isApproved ? [] : approved);
  const backtest = summarize([tried.rule], tried.rig, tried.results, evidence, spare);
  const hazards = hazardsOf(body, tried.results, evidence);
  const advice = ADVICE[body.type];
  const { grounds, gaps } = advice ? { grounds: [], gaps: [advice] } : groundsFor(tried, evidence, approved);
  const problems = checkRules([tried.rule], () => evidence.contract ?? undefined)
    .slice(0, 1)
    .map(({ reason }) => reason);
  const misfit = problems.length > 0 ? problems : overreach(body, evidence);
  const dissent = dissentOf(backtest, tried);
  if (!dissent.counts) grounds.push(...dissent.said);
  const risks = [
    ...(backtest.changed > 0 ? [`It would change ${plural(backtest.changed, "working call")}.`] : []),
    ...(dissent.counts ? dissent.said : []),
    ...hazards.risks,
    ...misfit,
    ...gaps,
  ];
  if (spare.size > 0) {
    const count = countOf([...spare].flatMap(({ all }) => all));
    grounds.push(
      `Approved rules already deal with ${plural(count, "mistake")} that it would act on, which it is not credited with.`,
    );
  }
  const answered = tried.results
    .filter(({ of, fate }) => fate === "answered" && !spare.has(of))
    .flatMap(({ of }) => of.all);
  if (answered.length > 0 && advice) {
    grounds.push(`It answers ${plural(countOf(answered), "mistake")}, made in ${countedSessions(answered)}.`);
  }
  const scripted = tried.results
    .filter(({ of, fate }) => fate === "left" && isScripted(of.mistake))
    .flatMap(({ of }) => of.all);
  if (scripted.length > 0) {
    grounds.push(
      `It fits ${plural(countOf(scripted), "mistake")} made by a script. Only a proxy before the server sees such calls, so they count as left.`,
    );
  }
  if (backtest.changed === 0 && backtest.working > 0 && body.type !== "hint") {
    grounds.push(`It leaves alone the ${plural(backtest.working, "working call")} in its scope.`);
  }
  const hazardous = hazards.risks.length > 0;
  return {
    backtest,
    recommended: risks.length === 0,
    grounds,
    risks,
    discards: hazards.discards,
    hazardous,
    founded: gaps.length === 0,
    results: tried.results.map((part) => (spare.has(part.of) ? { ...part, needed: false } : part)),
  };
}

export function assessmentOf({
  hazardous: _hazardous,
  founded: _founded,
  results: _results,
  ...assessment
}: Appraisal): Assessment {
  return assessment;
}
