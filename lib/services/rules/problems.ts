import { checkRules } from "../../rules/check.ts";
import type { Problem } from "../../rules/evidence.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { Rule } from "../../runtime/rule.ts";

/** What would be wrong with this rule beside the approved ones. */
export function problemsOf(rule: Rule, approved: Rule[], contract: Contract | null | undefined): Problem[] {
  const others = approved.filter((other) => other.tool === rule.tool && other.id !== rule.id);
  const standing = new Set(
    approved.filter(({ id, revision }) => id !== rule.id || revision === rule.revision).map(({ id }) => id),
  );
  return checkRules([...others, rule], () => contract ?? undefined, standing).filter((problem) =>
    problem.rules.includes(rule.id),
  );
}

/** A stale rule is flagged, but harms no call, so it stops neither an approval nor a release. */
export const blocks = (problem: Problem): boolean => problem.kind !== "stale";

/** What is wrong with the approved rules as a whole. */
export function problemsOfAll(approved: Rule[], contracts: Map<string, Contract>): Problem[] {
  return checkRules(approved, (tool) => contracts.get(tool), new Set(approved.map(({ id }) => id)));
}
