import { canonicalJson } from "../../calls/json.ts";
import { groupBy, perObject } from "../../memo.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { ForgiveRule, Rule, RuleBody } from "../../runtime/rule.ts";
import { appraise, assessmentOf } from "../assess.ts";
import { claimsOf, scopesNest, termKey } from "../claims.ts";
import type { Proposal, ToolEvidence } from "../evidence.ts";
import { forgivingGrounds } from "../judge/forgiving.ts";
import { type Facts, factsOf } from "../learn/facts.ts";
import { digestOf, recent } from "../recent.ts";
import { gathered, hunchesOf, targetOf } from "./foresee.ts";
import type { Hunch } from "./hunch.ts";
import { contradictionOf, singlesOf, weigh } from "./weigh.ts";

/** What has been decided or learned already, and so is not foreseen. */
export interface Known {
  approved: Rule[];
  /** Recommended proposals that rest on evidence. */
  learned: RuleBody[];
  /** What people have declined, retired or edited away. */
  dropped: RuleBody[];
}

const foreseen = recent<Hunch[]>(6);

const hunchesFor = ({ tool, contract }: ToolEvidence): Hunch[] =>
  contract ? foreseen(tool + digestOf(contract), () => hunchesOf(tool, contract)) : [];

function settledBy({ approved, learned, dropped }: Known, facts: Facts): (hunch: Hunch) => boolean {
  const index = (rules: RuleBody[]) =>
    groupBy(
      rules.flatMap((rule) => claimsOf(rule).map((claim) => ({ rule, claim }))),
      ({ claim }) => termKey(claim),
    );
  const [served, refused] = [index([...approved, ...learned]), index(dropped)];
  // A wide alias does nothing on a command that lacks its target.
  const isIdle = (wide: RuleBody, { command }: RuleBody): boolean =>
    wide.type === "alias" &&
    !!command &&
    command !== wide.command &&
    facts.refusesParam(command, wide.to) &&
    !facts.commands(command).some((path) => facts.hasParam(path, wide.to));
  return ({ rule }) =>
    claimsOf(rule).some((claim) => {
      const everywhere = claim.of === "command";
      // Two templates for one command may each serve calls that the other does not fit.
      const covers = served
        .get(termKey(claim))
        ?.some(
          (other) =>
            !(everywhere && claim.partial && other.claim.partial) &&
            (everywhere || (isWithin(rule.command ?? "", other.rule.command) && !isIdle(other.rule, rule))),
        );
      return (
        covers ||
        refused
          .get(termKey(claim))
          ?.some(
            (other) => other.claim.effect === claim.effect && (everywhere || scopesNest(rule, other.rule)),
          )
      );
    });
}

/** One `forgive` rule for a tool of which some command is known whole. */
function forgiving(evidence: ToolEvidence, { approved, dropped }: Known): Proposal[] {
  const rule: ForgiveRule = { type: "forgive", tool: evidence.tool };
  const isDecided = [...approved, ...dropped].some(({ type, command }) => type === "forgive" && !command);
  if (isDecided || forgivingGrounds(rule, evidence).gaps.length > 0) return [];
  const assessment = assessmentOf(appraise(rule, evidence, approved));
  return [{ key: "forgive", rule, patterns: [], credits: [], assessment }];
}

/** Proposals from the contract alone. They are linked to no pattern, so that they stay out of Triage. */
export function foreseeRules(evidence: ToolEvidence, known: Known): Proposal[] {
  const isSettled = settledBy(known, factsOf(evidence));
  // A source that the logs contradict gets a risk, and so a rule, of its own.
  const open = hunchesFor(evidence)
    .filter((hunch) => !isSettled(hunch))
    .map(({ rule, risk }) => ({ rule, risk: contradictionOf(rule, evidence) ?? risk }));
  const rewrites = gathered(open).map(({ rule, risk }): Proposal => {
    const { assessment } = weigh(rule, risk ? [risk] : [], evidence, known.approved);
    return { key: `${targetOf(rule)} ${risk ?? ""}`, rule, patterns: [], credits: [], assessment };
  });
  return [...forgiving(evidence, known), ...rewrites];
}

const risksBySource = perObject(
  (evidence: ToolEvidence) =>
    new Map(hunchesFor(evidence).flatMap(({ rule, risk }) => (risk ? [[canonicalJson(rule), risk]] : []))),
);

/** Weighs a foreseen rule again after its approval, as evidence grows. */
export function weighAgain(
  rule: RuleBody,
  evidence: ToolEvidence,
  approved: Rule[],
): ReturnType<typeof weigh> & { contradictions: string[] } {
  const singles = singlesOf(rule);
  const contradictions = [...new Set(singles.flatMap((single) => contradictionOf(single, evidence) ?? []))];
  const risk = risksBySource(evidence).get(canonicalJson(singles[0]));
  return { ...weigh(rule, [...contradictions, ...(risk ? [risk] : [])], evidence, approved), contradictions };
}
