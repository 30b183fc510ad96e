import { perObject } from "../../memo.ts";
import { checkRules, Standing } from "../../rules/check.ts";
import type { Problem } from "../../rules/evidence.ts";
import { digestOf, recent } from "../../rules/recent.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { Rule } from "../../runtime/rule.ts";

const standingOf = perObject((approved: Rule[]) => new Standing(approved));

/** What would be wrong with this rule beside the approved ones. */
export function problemsOf(
  rule: Rule,
  approved: Rule[] | Standing,
  contract: Contract | null | undefined,
): Problem[] {
  const standing = Array.isArray(approved) ? standingOf(approved) : approved;
  return standing.problemsOf(rule, contract ?? undefined, new Set(standing.has(rule) ? [rule.id] : []));
}

/** A stale or contradicted rule is flagged for a person, and stops neither an approval nor a release. */
export const blocks = ({ kind }: Problem): boolean => kind !== "stale" && kind !== "contradicted";

const checked = recent<Problem[]>(2);

/** What is wrong with the approved rules as a whole. */
export function problemsOfAll(approved: Rule[], contracts: Map<string, Contract>): Problem[] {
  const tools = [...new Set(approved.map(({ tool }) => tool))];
  const key = [approved, ...tools.map((tool) => contracts.get(tool))].map((part) => part && digestOf(part));
  return checked(key.join(), () =>
    checkRules(approved, (tool) => contracts.get(tool), new Set(approved.map(({ id }) => id))),
  );
}
