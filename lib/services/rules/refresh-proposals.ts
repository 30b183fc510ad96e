import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import { appraise, assessmentOf } from "../../rules/assess.ts";
import { summarizeRule } from "../../rules/describe.ts";
import type { Proposal, ToolEvidence } from "../../rules/evidence.ts";
import { foreseeRules } from "../../rules/foresee/propose.ts";
import { creditsOf } from "../../rules/judge/credit.ts";
import { proposeRules } from "../../rules/propose.ts";
import type { Rule } from "../../runtime/rule.ts";
import { SANCHO } from "../context.ts";
import { FORESEEN_KEY } from "./foreseen.ts";
import { isAsForeseen, judgeForeseen } from "./judge-foreseen.ts";
import { problemsOf } from "./problems.ts";
import { type Judged, type Revised, saveAssessments, saveRevisions } from "./save.ts";
import { asEdited } from "./state.ts";
import { asRule, loadRules, nextRevision, type StoredRule } from "./stored.ts";

export interface ProposalPlan {
  revised: Revised[];
  judged: Judged[];
  withdrawn: string[];
}

export type Planner = (...input: Parameters<typeof planProposals>) => ProposalPlan | Promise<ProposalPlan>;

/** Sancho may change or withdraw only its own proposals, and only until someone decides on them. */
export const isUntouched = (rule: StoredRule): boolean =>
  rule.origin === "sancho" && rule.status === "proposed";

/** Pure and slow, so it runs outside any transaction. */
export function planProposals(
  toolId: string,
  evidence: ToolEvidence,
  stored: StoredRule[],
  approved: Rule[],
): ProposalPlan {
  const plan: ProposalPlan = { revised: [], judged: [], withdrawn: [] };
  const byKey = new Map(stored.map((rule) => [rule.proposalKey, rule]));
  const settled = new Set(
    stored
      .filter((rule) => !isUntouched(rule))
      .flatMap((rule) => [rule, asEdited(rule)].map(({ body }) => canonicalJson(body))),
  );

  const add = (proposalKey: string, { rule: body, patterns, credits, assessment }: Proposal): void => {
    const before = byKey.get(proposalKey);
    if ((before && !isUntouched(before)) || settled.has(canonicalJson(body))) return;
    const id = before?.id ?? `r_${proposalKey.replace(FORESEEN_KEY, "").slice(0, 12)}`;
    const same = before && canonicalJson(before.body) === canonicalJson(body);
    const revision = same ? before.revision : nextRevision(before);
    if (!same) plan.revised.push({ id, toolId, origin: "sancho", proposalKey, revision, body });
    const problems = problemsOf(asRule({ id, revision, body }), approved, evidence.contract);
    plan.judged.push({ id, revision, assessment, problems, patterns, credits });
  };

  const learned = proposeRules(evidence, approved);
  for (const proposal of learned) add(digest(`${evidence.tool}\n${proposal.key}`), proposal);
  const known = {
    approved,
    learned: learned.flatMap(({ rule, assessment }) => (assessment.recommended ? rule : [])),
    dropped: stored
      .filter((rule) => !isUntouched(rule))
      .flatMap(({ revisions }) => revisions.map(({ body }) => body)),
  };
  for (const proposal of foreseeRules(evidence, known)) {
    const keyOf = (more = ""): string =>
      FORESEEN_KEY + digest(`${evidence.tool}\nforeseen ${proposal.key}${more}`);
    const before = byKey.get(keyOf());
    // A newer contract or lexicon may give further sources to a target that has been decided on.
    add(before && !isUntouched(before) ? keyOf(canonicalJson(proposal.rule)) : keyOf(), proposal);
  }

  const judgeStored = (rule: StoredRule): Judged =>
    (isAsForeseen(rule) ? judgeForeseen : judge)(rule, evidence, approved);
  const proposed = new Set(plan.judged.map((rule) => rule.id));
  for (const rule of stored.filter(({ id }) => !proposed.has(id))) {
    // An edit that was undone is still somebody's work.
    if (isUntouched(rule) && rule.revisions.every(({ authorId }) => authorId === SANCHO.id))
      plan.withdrawn.push(rule.id);
    else if (rule.status === "proposed" || rule.status === "approved") plan.judged.push(judgeStored(rule));
    if (rule.edit?.status === "proposed") plan.judged.push(judgeStored(asEdited(rule)));
  }
  return plan;
}

export function judge(
  rule: Pick<StoredRule, "id" | "revision" | "body" | "origin">,
  evidence: ToolEvidence,
  approved: Rule[],
): Judged {
  const isApproved = approved.some(({ id, revision }) => id === rule.id && revision === rule.revision);
  const appraisal = appraise(
    rule.body,
    evidence,
    approved.filter((other) => other.id !== rule.id),
    isApproved,
  );
  const assessment = assessmentOf(appraisal);
  const credits = creditsOf(appraisal.results, isApproved);
  // A model's word is never enough to recommend a rule.
  if (rule.origin === "model") assessment.recommended = false;
  const problems = problemsOf(asRule(rule), approved, evidence.contract);
  return { id: rule.id, revision: rule.revision, assessment, problems, patterns: [], credits };
}

export async function applyProposals(db: Db, toolId: string, plan: ProposalPlan): Promise<void> {
  // Read again under the lock: someone may have decided on a proposal while the plan was made.
  const now = new Map((await loadRules(db, { toolId })).map((rule) => [rule.id, rule]));
  const mayChange = (id: string, revision = 0): boolean => {
    const rule = now.get(id);
    return !rule || (isUntouched(rule) && (revision === 0 || revision === nextRevision(rule)));
  };
  for (const { id, body, summary: stored } of now.values()) {
    // A tool's new name changes it, and a migration cannot write it.
    const summary = summarizeRule(body);
    if (summary !== stored) await db.prisma.rule.updateMany({ where: { id }, data: { summary } });
  }
  await saveRevisions(
    db,
    plan.revised.filter((rule) => mayChange(rule.id, rule.revision)),
    SANCHO,
  );
  await saveAssessments(db, plan.judged);
  const withdrawn = plan.withdrawn.filter((id) => mayChange(id));
  await db.prisma.rule.deleteMany({
    where: { id: { in: withdrawn }, revisions: { every: { releases: { none: {} } } } },
  });
}
