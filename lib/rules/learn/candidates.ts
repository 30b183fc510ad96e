import { canonicalJson, compareText } from "../../calls/json.ts";
import { groupBy, sortedSet } from "../../memo.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { claimsOf, termKey } from "../claims.ts";
import type { ToolEvidence } from "../evidence.ts";
import { scoped } from "../paths.ts";
import { analogiesOf } from "./analogies.ts";
import { factsOf } from "./facts.ts";
import { guessesFor } from "./guesses.ts";
import { ideaOf } from "./idea.ts";
import { type Case, casesOf, isWellFormed } from "./lessons.ts";
import { scopesFor } from "./reach.ts";

export interface Candidate {
  rule: RuleBody;
  /** It extends other evidence, so it is worth proposing before any mistake has needed it. */
  ahead: boolean;
}

/** One rule from several sightings of an idea: every spelling that any of them maps. */
function merged(sightings: RuleBody[]): RuleBody | undefined {
  const [first] = sightings.toSorted((a, b) => compareText(canonicalJson(a), canonicalJson(b)));
  if (first?.type !== "normalize") return first;
  const mappings = sightings.flatMap((rule) => (rule.type === "normalize" ? [rule] : []));
  const entries = [...mappings, first]
    .flatMap(({ values }) => Object.entries(values))
    .sort(([a], [b]) => compareText(a, b));
  return {
    ...first,
    values: Object.fromEntries(entries),
    ...(mappings.some(({ list }) => list) && { list: true }),
  };
}

/** The rewriting rules that the `open` mistakes suggest, each as wide as the contract allows. */
export function candidatesFor(open: Case[], evidence: ToolEvidence): Candidate[] {
  const analogies = analogiesOf(evidence);
  const taught = groupBy(
    casesOf(evidence).flatMap(({ lessons }) => lessons),
    ideaOf,
  );
  const byTerm = groupBy(
    [...taught].flatMap(([idea, rules]) =>
      rules.flatMap((rule) => claimsOf(rule).map((claim) => ({ idea, rule, claim }))),
    ),
    ({ claim }) => termKey(claim),
  );
  const guessed = open.flatMap(({ mistake, lessons }) =>
    lessons.some(({ type }) => type !== "ignore") ? [] : guessesFor(mistake, evidence),
  );
  const sightings = [
    ...open.flatMap(({ lessons }) => lessons),
    ...guessed,
    ...[...analogies.values()].map(({ rule }) => rule),
  ];
  return [...groupBy(sightings.filter(isWellFormed), ideaOf)].flatMap(([idea, same]) => {
    const rule = merged(same);
    if (!rule) return [];
    const learnedOn = sortedSet(same.map(({ command }) => command ?? ""));
    const rivals = claimsOf(rule).flatMap((claim) =>
      (byTerm.get(termKey(claim)) ?? []).filter((other) => other.claim.effect !== claim.effect),
    );
    const disputedOn = sortedSet(rivals.map((other) => other.rule.command ?? ""));
    const { command: _command, ...unscoped } = rule;
    return scopesFor(rule, learnedOn, disputedOn, factsOf(evidence)).map((scope) => ({
      rule: { ...unscoped, ...scoped(scope) },
      ahead:
        analogies.has(idea) || (taught.has(idea) && !learnedOn.some((command) => isWithin(command, scope))),
    }));
  });
}
