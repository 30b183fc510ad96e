import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { Standing } from "../../rules/check.ts";
import { readSettings } from "../settings/settings.ts";
import { loadContracts } from "../tools/contracts.ts";
import { undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { decisionInput, saveDecision } from "./decided.ts";
import { blocks, problemsOf } from "./problems.ts";
import type { Moved } from "./put-states.ts";
import { idsSchema } from "./schemas.ts";
import { staleness } from "./stale.ts";
import { afterMove, asEdited, sameState } from "./state.ts";
import { asRule, loadApproved, loadRules, requireRules } from "./stored.ts";

const RECOMMENDED = { status: "proposed", recommended: true };

export const approveRules = verb({
  summary:
    "Approve the given rules or their pending edits, all or none, or else every recommended proposal that fits",
  needs: "decide",
  input: z
    .object({
      ids: idsSchema.optional(),
      recommended: z.boolean().optional(),
      revisions: z
        .record(z.string(), z.int())
        .default({})
        .describe("By id, the revision to approve. A declined edit is approved only if it is named here"),
      ...decisionInput,
    })
    .refine(
      ({ ids, recommended }) => Boolean(ids) !== Boolean(recommended),
      "Give either ids or recommended",
    ),
  output: z.object({
    approved: z.array(z.string()),
    refused: z.array(z.object({ id: z.string(), reason: z.string() })),
  }),
  run: (context, { ids, revisions, seen, keepOpen, change }) =>
    undoable(context, { change, needs: "decide" }, async (db, audit, watch) => {
      const asked = await (ids
        ? requireRules(db, ids)
        : loadRules(db, { OR: [RECOMMENDED, { edit: RECOMMENDED }] }));
      const { secondApprover } = await readSettings(db);
      const contracts = await loadContracts(db);
      const inForce = new Standing(await loadApproved(db));
      const refused: { id: string; reason: string }[] = [];
      const moves: Moved[] = [];

      for (const rule of asked) {
        const { id } = rule;
        const latest = asEdited(rule);
        const to = afterMove("approve", revisions[id] === latest.revision ? afterMove("reopen", rule) : rule);
        let reason = await staleness(db, "approve", rule, seen[id]);
        if ((revisions[id] ?? to.revision) !== to.revision)
          reason ??= `${latest.author} has changed it since you read it.`;
        if (!sameState(rule, to)) {
          if (secondApprover && !context.alone && latest.authorId === context.actor.id)
            reason ??= "You wrote it, and this catalog asks for a second approver.";
          const contract = contracts.get(latest.body.tool);
          reason ??= problemsOf(asRule(latest), inForce, contract).find(blocks)?.reason;
          if (!reason) inForce.add(asRule(latest));
        }
        if (reason && ids) throw new SanchoError("conflict", `Rule ${id} cannot be approved. ${reason}`);
        if (reason) refused.push({ id, reason });
        else moves.push({ rule, to });
      }

      await saveDecision(db, audit, watch, { move: "approve", moves, keepOpen });
      return { approved: moves.map(({ rule }) => rule.id), refused };
    }),
});
