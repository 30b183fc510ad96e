import { compareText } from "../calls/json.ts";
import { areAkin } from "../lexicon/spelling.ts";
import { groupBy, sortedSet } from "../memo.ts";
import { isWithin } from "../runtime/commands.ts";
import { isStrict, type Rule, type RuleBody } from "../runtime/rule.ts";
import { type Appraisal, appraise, assessmentOf } from "./assess.ts";
import { tryMistake } from "./backtest.ts";
import { checkRules } from "./check.ts";
import { areRivals, templateTerms } from "./claims.ts";
import type { Proposal, ToolEvidence } from "./evidence.ts";
import { creditsOf } from "./judge/credit.ts";
import { misplacedFlagRisks } from "./judge/misplaced.ts";
import { rigFor } from "./judge/rig.ts";
import type { Agreement } from "./judge/verdict.ts";
import { adviceFor } from "./learn/advice.ts";
import { type Candidate, candidatesFor } from "./learn/candidates.ts";
import { cueOf } from "./learn/cue.ts";
import { factsOf } from "./learn/facts.ts";
import { ideaOf } from "./learn/idea.ts";
import { type Case, casesOf, isWellFormed } from "./learn/lessons.ts";
import { countOf, mistakesIn } from "./tally.ts";
import { trimProposals } from "./trim/assess.ts";

interface Weighed extends Appraisal {
  rule: RuleBody;
}

/** The mistakes that approved rules neither absorb nor answer. */
function openCases(evidence: ToolEvidence, approved: Rule[]): Case[] {
  const rig = rigFor(approved, evidence);
  return casesOf(evidence).filter(
    (of) => approved.length === 0 || tryMistake(rig, of, evidence).fate === "left",
  );
}

const helped = ({ results }: Appraisal): Case[] =>
  results.filter(({ fate }) => fate !== "left").map(({ of }) => of);

function isWorthShowing({ ahead, rule }: Candidate, appraisal: Appraisal, open: Set<Case>): boolean {
  const { results, backtest, recommended, hazardous } = appraisal;
  const fixes = (...wanted: Agreement[]): number =>
    countOf(mistakesIn(results.filter(({ agreement }) => wanted.includes(agreement))));
  if (fixes("contradicts") > fixes("agrees", "weak") || (backtest.changed > 0 && rule.type !== "quote"))
    return false;
  const borneOut = !hazardous && results.some(({ of, agreement }) => open.has(of) && agreement === "agrees");
  return borneOut || helped(appraisal).some((of) => open.has(of)) || (ahead && recommended);
}

const patternsOf = (rules: Weighed[]): Set<string> =>
  new Set(rules.flatMap(helped).map(({ mistake }) => mistake.pattern));

/** A respelled command does what the caller asked for, harmless or not. */
const isFaithful = ({ rule, hazardous }: Weighed): boolean =>
  !hazardous || (rule.type === "alias" && rule.of !== "param" && areAkin(rule.from, rule.to));

function commandReached(rule: RuleBody): string | undefined {
  if (rule.type === "reshape") return templateTerms(rule.to, rule.command).command;
  return rule.type === "alias" && rule.of === "command" ? rule.to : undefined;
}

/** A proposal must stand beside the approved rules; and the recommended ones, beside each other. */
function reconcile(proposals: Proposal[], evidence: ToolEvidence, approved: Rule[]): Proposal[] {
  const asRule = ({ key, rule }: Proposal): Rule => ({ ...rule, id: key, revision: 0 });
  const check = (some: Proposal[]): ReturnType<typeof checkRules> =>
    checkRules([...approved, ...some.map(asRule)], () => evidence.contract ?? undefined);
  const own = new Set(proposals.map(({ key }) => key));
  const refused = check(proposals).flatMap(({ kind, rules }) => {
    const involved = rules.filter((id) => own.has(id));
    return kind !== "stale" && involved.length === 1 ? involved : [];
  });
  const kept = proposals.filter(({ key }) => !refused.includes(key));
  const clashes = check(kept.filter(({ assessment }) => assessment.recommended));
  // Rules that lead to one command do not dispute what callers meant, so the one that does most may stand.
  const winnerOf = (keys: string[]): string | undefined => {
    const rivals = kept.filter(({ key }) => keys.includes(key)).sort(byWorth);
    const targets = new Set(rivals.map(({ rule }) => commandReached(rule)));
    return targets.size === 1 && !targets.has(undefined) && rivals.some(({ rule }) => rule.type === "alias")
      ? rivals[0]?.key
      : undefined;
  };
  return kept.map((proposal) => {
    const reasons = clashes
      .filter(({ rules }) => rules.includes(proposal.key) && winnerOf(rules) !== proposal.key)
      .map(({ reason }) => reason);
    return reasons.length === 0
      ? proposal
      : { ...proposal, assessment: { ...proposal.assessment, recommended: false, risks: reasons } };
  });
}

/** An idea has one key however far it reaches. Only a second rule for the same idea is told apart by its scope. */
function keyed(weighed: Weighed[], approved: Rule[]): Proposal[] {
  const taken = new Set(approved.map(ideaOf));
  return weighed
    .toSorted(
      (a, b) =>
        b.backtest.mistakes - a.backtest.mistakes || compareText(a.rule.command ?? "", b.rule.command ?? ""),
    )
    .map(({ rule, ...appraisal }) => {
      const idea = ideaOf(rule);
      const key = taken.has(idea) ? `${idea} ${rule.command ?? ""}` : idea;
      taken.add(idea);
      return {
        key,
        rule,
        patterns: sortedSet(appraisal.results.map(({ of }) => of.mistake.pattern)),
        credits: creditsOf(appraisal.results, false),
        assessment: assessmentOf(appraisal),
      };
    });
}

function byWorth(a: Proposal, b: Proposal): number {
  const worth = ({ assessment: { recommended, backtest } }: Proposal): number[] => [
    Number(recommended),
    backtest.absorbed + backtest.answered,
    backtest.retriesSaved,
  ];
  const theirs = worth(b);
  return (
    worth(a)
      .map((mine, at) => (theirs[at] ?? 0) - mine)
      .find(Boolean) ?? compareText(a.key, b.key)
  );
}

/** The rules worth an architect's attention, the recommended first. */
export function proposeRules(evidence: ToolEvidence, allApproved: Rule[]): Proposal[] {
  // Strictness refuses every unknown alike, which settles no mistake.
  const approved = allApproved.filter((rule) => rule.tool === evidence.tool && !isStrict(rule));
  const open = new Set(openCases(evidence, approved));
  const isSettled = (rule: RuleBody): boolean =>
    approved.some(
      (other) =>
        areRivals(other, rule) &&
        (isWithin(rule.command ?? "", other.command) || (other.type === "reject" && !other.param)),
    );
  const weigh = (candidate: Candidate): Weighed[] => {
    if (isSettled(candidate.rule) || misplacedFlagRisks(candidate.rule, factsOf(evidence)).length > 0)
      return [];
    const appraisal = appraise(candidate.rule, evidence, approved);
    return isWorthShowing(candidate, appraisal, open) ? [{ ...appraisal, rule: candidate.rule }] : [];
  };
  const rewrites = candidatesFor([...open], evidence).flatMap(weigh);

  // A pattern gets advice unless some rewrite can be trusted with it.
  const served = patternsOf(rewrites.filter(isFaithful));
  const unserved = [...open].filter(({ mistake }) => !served.has(mistake.pattern));
  const isOvertaken = (rule: RuleBody): boolean =>
    rule.type === "reject" && rewrites.some((other) => other.recommended && areRivals(other.rule, rule));
  const advice = [
    ...groupBy(
      unserved,
      ({ mistake }) => `${mistake.pattern}\n${mistake.fingerprint.command}\n${cueOf(mistake)}`,
    ).values(),
  ].flatMap((cases) =>
    adviceFor(cases, evidence)
      .filter((rule) => isWellFormed(rule) && !isOvertaken(rule))
      .flatMap((rule) => weigh({ rule, ahead: false }))

      .slice(0, 1),
  );
  // A rewrite that is both risky and thinly supported is shown only for want of anything better.
  const advised = patternsOf(advice);
  const shown = rewrites.filter(
    (one) =>
      isFaithful(one) ||
      one.founded ||
      [...patternsOf([one])].some((pattern) => !advised.has(pattern) && !served.has(pattern)),
  );
  const distinct = [
    ...groupBy([...shown, ...advice], ({ rule }) => `${ideaOf(rule)} ${rule.command}`).values(),
  ].flatMap((same) => same.slice(0, 1));
  const proposals = reconcile(keyed(distinct, approved), evidence, approved).sort(byWorth);
  return [...proposals, ...trimProposals(evidence, approved)];
}
