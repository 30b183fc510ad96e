import { z } from "zod";
import { type Sql, sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { afterDeciding } from "./decided.ts";
import { idsSchema } from "./schemas.ts";
import { requireRules, type StoredRule } from "./stored.ts";

interface Move {
  summary: string;
  action: string;
  set: Sql;
  /** Why this rule cannot make the move, if it cannot. */
  refusal?(rule: StoredRule): string | false;
}

function moveRules({ summary, action, set, refusal }: Move) {
  return verb({
    summary,
    needs: "decide",
    input: z.object({ ids: idsSchema, reason: z.string().max(2000).optional() }),
    output: z.object({ ids: z.array(z.string()) }),
    run: (context, { ids, reason }) =>
      change(context, async (db, audit) => {
        const rules = await requireRules(db, ids);
        for (const rule of rules) {
          const refused = refusal?.(rule);
          if (refused) throw new SanchoError("conflict", `Rule ${rule.id} ${refused}.`);
          audit(action, rule.id, { revision: rule.revision, reason });
        }
        await db.run(sql`UPDATE rules SET ${set} WHERE id = ANY(${ids})`);
        await afterDeciding(db, rules);
        return { ids };
      }),
  });
}

export const declineRules = moveRules({
  summary: "Decline proposals; declining an edit leaves the approved revision in force",
  action: "rule.decline",
  set: sql`status = 'declined'`,
  refusal: (rule) => rule.status === "approved" && "is approved; retire it instead",
});

export const retireRules = moveRules({
  summary: "Leave approved rules out of later releases",
  action: "rule.retire",
  set: sql`status = 'retired', approved_revision = NULL`,
  refusal: (rule) =>
    rule.approvedRevision === null && rule.status !== "retired" && "is not approved; decline it instead",
});

export const reopenRules = moveRules({
  summary: "Make rules proposals again, undoing an approval, a decline or a retirement",
  action: "rule.reopen",
  // Undoing the approval of an edit goes back to the revision that the current release holds.
  set: sql`status = 'proposed', approved_revision = CASE WHEN status = 'approved' THEN (
    SELECT l.revision FROM release_rules l WHERE l.rule_id = rules.id AND l.revision < rules.revision
      AND l.release_number = (SELECT max(number) FROM releases)) ELSE approved_revision END`,
});
