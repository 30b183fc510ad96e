import type { Db } from "../../db/db.ts";
import { summarizeRule } from "../../rules/describe.ts";
import { SANCHO } from "../context.ts";
import { settlePatterns } from "../patterns/lifecycle.ts";
import { markToolsStale } from "../tools/directory.ts";
import { judgeDraft } from "./draft.ts";
import { saveAssessments } from "./save.ts";
import { asEdited, RULE_STATUSES, type RuleState } from "./state.ts";
import { loadRules, revisionOf, type StoredRule } from "./stored.ts";

export interface Moved {
  rule: StoredRule;
  to: RuleState & Partial<Pick<StoredRule, "origin">>;
}

/** Another revision becomes the rule, or its edit. */
const isRevised = ({ rule, to }: Moved): boolean =>
  to.revision !== rule.revision || (to.edit !== null && to.edit.revision !== rule.edit?.revision);

async function putRevision(db: Db, { rule, to }: Moved): Promise<void> {
  const { body, authorId } = revisionOf(rule, to.revision);
  await db.prisma.rule.update({
    where: { id: rule.id },
    data: {
      status: to.status,
      revision: to.revision,
      approvedRevision: to.status === "approved" ? to.revision : null,
      type: body.type,
      summary: summarizeRule(body),
      origin: to.origin ?? (authorId === SANCHO.id ? "sancho" : "person"),
    },
    select: { id: true },
  });
}

async function putStatuses(db: Db, moves: Moved[]): Promise<void> {
  for (const status of RULE_STATUSES) {
    const own = moves.filter(({ to }) => to.status === status);
    for (const revision of new Set(own.map(({ to }) => to.revision))) {
      await db.prisma.rule.updateMany({
        where: { id: { in: own.map(({ rule }) => rule.id) }, revision },
        data: { status, approvedRevision: status === "approved" ? revision : null },
      });
    }
  }
}

/** At once, since what a revision covers is noted for good as soon as it is in force. */
async function judgeAgain(db: Db, ids: string[]): Promise<void> {
  for (const rule of await loadRules(db, { id: { in: ids } })) {
    const links = await db.prisma.rulePattern.findMany({ where: { ruleId: rule.id } });
    const patterns = links.map((link) => link.patternId);
    for (const each of rule.edit ? [rule, asEdited(rule)] : [rule])
      await saveAssessments(db, [{ ...(await judgeDraft(db, each)), patterns }]);
  }
}

/** The one writer of decisions on rules. Their patterns change status now, and other proposals are weighed again soon. */
export async function putStates(db: Db, moves: Moved[]): Promise<void> {
  for (const move of moves) if (move.to.revision !== move.rule.revision) await putRevision(db, move);
  await putStatuses(db, moves);
  for (const { rule, to } of moves) {
    const where = { ruleId: rule.id };
    if (to.edit)
      await db.prisma.ruleEdit.upsert({ where, create: { ...where, ...to.edit }, update: to.edit });
    else if (rule.edit) await db.prisma.ruleEdit.delete({ where });
  }
  const revised = moves.filter(isRevised).map(({ rule }) => rule.id);
  if (revised.length > 0) await judgeAgain(db, revised);
  const toolIds = [...new Set(moves.map(({ rule }) => rule.toolId))];
  await settlePatterns(db, toolIds);
  await markToolsStale(db, toolIds);
}
