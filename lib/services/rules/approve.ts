import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { readSettings } from "../settings/settings.ts";
import { loadContracts } from "../tools/contracts.ts";
import { verb } from "../verb.ts";
import { afterDeciding } from "./decided.ts";
import { blocks, problemsOf } from "./problems.ts";
import { idsSchema } from "./schemas.ts";
import { asRule, loadApproved, loadRules, requireRules } from "./stored.ts";

export const approveRules = verb({
  summary: "Approve the given rules, all or none, or else every recommended proposal that fits",
  needs: "decide",
  input: z
    .object({
      ids: idsSchema.optional(),
      recommended: z.boolean().optional(),
      /** By id, the revisions that the approver saw. */
      revisions: z.record(z.string(), z.int()).default({}),
    })
    .refine(
      ({ ids, recommended }) => Boolean(ids) !== Boolean(recommended),
      "Give either ids or recommended",
    ),
  output: z.object({
    approved: z.array(z.string()),
    refused: z.array(z.object({ id: z.string(), reason: z.string() })),
  }),
  run: (context, { ids, revisions }) =>
    change(context, async (db, audit) => {
      const asked = await (ids
        ? requireRules(db, ids)
        : loadRules(db, sql`r.recommended AND r.status = 'proposed'`));
      const { secondApprover } = await readSettings(db);
      const contracts = await loadContracts(db);
      const inForce = new Map((await loadApproved(db)).map((rule) => [rule.id, rule]));
      const refused: { id: string; reason: string }[] = [];

      for (const rule of asked.filter(({ status }) => status !== "approved")) {
        const { id, revision, body } = rule;
        const problem = problemsOf(asRule(rule), [...inForce.values()], contracts.get(body.tool)).find(
          blocks,
        );
        let reason = problem?.reason;
        if ((revisions[id] ?? revision) !== revision)
          reason = `${rule.author} has changed it since you read it.`;
        if (secondApprover && !context.alone && rule.authorId === context.actor.id) {
          reason = "You wrote it, and this catalog asks for a second approver.";
        }
        if (reason && ids) throw new SanchoError("conflict", `Rule ${id} cannot be approved. ${reason}`);
        if (reason) refused.push({ id, reason });
        else {
          inForce.set(id, asRule(rule));
          audit("rule.approve", id, { revision });
        }
      }

      const approved = asked.filter((rule) => !refused.some(({ id }) => id === rule.id));
      const approvedIds = approved.map((rule) => rule.id);
      await db.run(
        sql`UPDATE rules SET status = 'approved', approved_revision = revision WHERE id = ANY(${approvedIds})`,
      );
      await afterDeciding(db, approved);
      return { approved: approvedIds, refused };
    }),
});
