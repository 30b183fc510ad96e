import { canonicalJson } from "../../calls/json.ts";
import type { Problem, ToolEvidence } from "../../rules/evidence.ts";
import { weighAgain } from "../../rules/foresee/propose.ts";
import { singlesOf } from "../../rules/foresee/weigh.ts";
import type { Rule } from "../../runtime/rule.ts";
import { SANCHO } from "../context.ts";
import { isForeseen } from "./foreseen.ts";
import { problemsOf } from "./problems.ts";
import type { Judged } from "./save.ts";
import { asRule, type StoredRule } from "./stored.ts";

/** It is as Sancho foresaw it, or has only lost sources since. */
export function isAsForeseen(rule: StoredRule): boolean {
  if (!isForeseen(rule) || rule.body.type === "forgive") return false;
  if (rule.authorId === SANCHO.id) return true;
  const foreseen = rule.revisions.flatMap(({ authorId, body }) =>
    authorId === SANCHO.id ? singlesOf(body) : [],
  );
  const known = new Set(foreseen.map((single) => canonicalJson(single)));
  return singlesOf(rule.body).every((single) => known.has(canonicalJson(single)));
}

export function judgeForeseen(rule: StoredRule, evidence: ToolEvidence, approved: Rule[]): Judged {
  const { id, revision, body } = rule;
  const { assessment, credits, contradictions } = weighAgain(
    body,
    evidence,
    approved.filter((other) => other.id !== id),
  );
  const problems = [
    ...problemsOf(asRule(rule), approved, evidence.contract),
    ...contradictions.map((reason): Problem => ({ kind: "contradicted", rules: [id], reason })),
  ];
  return { id, revision, assessment, problems, patterns: [], credits };
}
