import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import type { Audit } from "../change.ts";
import { authorise, type Permission } from "../context.ts";
import { settlePatterns } from "../patterns/lifecycle.ts";
import { refile } from "../patterns/merge.ts";
import { recountDays } from "../patterns/mistake-days.ts";
import { forgetReviews } from "../patterns/review.ts";
import { differingAspects, PATTERN_ASPECTS, patternDifference, patternStateOf } from "../patterns/state.ts";
import { requirePatterns, toolIdsOf } from "../patterns/stored.ts";
import { blocks, problemsOf } from "../rules/problems.ts";
import { putStates } from "../rules/put-states.ts";
import { differenceFrom } from "../rules/stale.ts";
import { sameState } from "../rules/state.ts";
import { asRule, loadApproved, requireRules } from "../rules/stored.ts";
import { lastActor } from "../stale.ts";
import { loadContracts } from "../tools/contracts.ts";
import { verb } from "../verb.ts";
import { changeIdSchema, KEPT_DAYS, type Steps } from "./undoable.ts";

const refusal = (why: string): SanchoError => new SanchoError("conflict", `Nothing was undone. ${why}`);
const idsOf = (steps: { id: string }[]): string[] => steps.map(({ id }) => id);

async function undoRules(db: Db, audit: Audit, steps: Steps["rules"]): Promise<void> {
  const rules = new Map((await requireRules(db, idsOf(steps))).map((rule) => [rule.id, rule]));
  const moves = [];
  for (const { id, before, after } of steps) {
    const rule = rules.get(id);
    if (!rule) continue;
    if (!sameState(rule, after)) throw refusal(`Rule ${id}: ${await differenceFrom(db, rule, after)}`);
    moves.push({ rule, to: before });
    audit("rule.undo", id, { revision: before.revision, status: before.status });
  }
  await putStates(db, moves);

  // A revision that comes back into force must still fit among the rules approved meanwhile.
  const returned = moves.filter(
    ({ rule, to }) =>
      to.status === "approved" && (rule.status !== "approved" || rule.revision !== to.revision),
  );
  if (returned.length === 0) return;
  const [approved, contracts] = [await loadApproved(db), await loadContracts(db)];
  for (const rule of await requireRules(db, idsOf(returned.map((move) => move.rule)))) {
    const problem = problemsOf(asRule(rule), approved, contracts.get(rule.body.tool)).find(blocks);
    if (problem) throw refusal(`Rule ${rule.id} no longer fits among the approved ones. ${problem.reason}`);
  }
}

async function undoPatterns(db: Db, steps: Steps["patterns"]): Promise<void> {
  const patterns = await requirePatterns(db, idsOf(steps));
  const stored = new Map(patterns.map((pattern) => [pattern.id, patternStateOf(pattern)]));
  const groups = new Map<string, string[]>();
  for (const { id, before, after } of steps) {
    const aspects = differingAspects(before, after);
    const difference = patternDifference(after, stored.get(id) ?? after, aspects);
    if (difference)
      throw refusal(`${await lastActor(db, id)} has changed pattern ${id} since: ${difference}.`);
    if (aspects.length === 0) continue;
    const fields = aspects.flatMap((aspect) => PATTERN_ASPECTS[aspect].fields);
    const data = JSON.stringify(Object.fromEntries(fields.map((field) => [field, before[field]])));
    if (!groups.get(data)?.push(id)) groups.set(data, [id]);
  }
  for (const [data, ids] of groups)
    await db.prisma.pattern.updateMany({ where: { id: { in: ids } }, data: JSON.parse(data) });
  await forgetReviews(db, idsOf(steps.filter(({ before }) => !before.reviewed)));
  await recountDays(
    db,
    idsOf(steps.filter((step) => step.before.categoryOverride !== step.after.categoryOverride)),
  );
  const merged = steps.some(({ before, after }) => before.mergedIntoId !== after.mergedIntoId);
  await (merged ? refile : settlePatterns)(db, toolIdsOf(patterns));
}

export const undoChanges = verb({
  summary: `Put back exactly what your own named changes of the last ${KEPT_DAYS} days changed, the last first, all or none`,
  needs: "triage",
  input: z.object({ changes: z.array(changeIdSchema).min(1).max(100) }),
  output: z.object({
    changed: z.boolean().describe("False if they had changed nothing, because all was already as they asked"),
  }),
  async change({ db, audit, actor }, { changes }) {
    let changed = false;
    for (const id of changes.toReversed()) {
      const found = await db.prisma.change.findFirst({ where: { id, actorId: actor.id } });
      if (!found)
        throw new SanchoError("not_found", `You made no such change in the last ${KEPT_DAYS} days.`);
      authorise({ actor }, found.needs as Permission);
      const { rules, patterns, noted } = found.steps as object as Steps;
      changed ||= rules.length + patterns.length + noted.length > 0;
      if (found.undone) continue;
      const note: Audit = (action, subject, detail) => audit(action, subject, { ...detail, change: id });
      if (rules.length > 0) await undoRules(db, note, rules);
      if (patterns.length > 0) await undoPatterns(db, patterns);
      for (const pattern of noted) note("pattern.undo", pattern);
      await db.prisma.change.update({ where: { id }, data: { undone: true } });
    }
    return { changed };
  },
});
