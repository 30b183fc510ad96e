import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { idsSchema } from "../rules/schemas.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { COVERING, FAILED, settlePatterns } from "./lifecycle.ts";
import { requirePatterns, toolIdsOf } from "./stored.ts";

const seenSchema = z.record(z.string(), z.object({ failed: z.int().min(0) })).default({});

/** Acknowledging must not put aside a failure that the person never saw. */
async function refuseUnseen(db: Db, seen: z.infer<typeof seenSchema>): Promise<void> {
  const rows = await db.rows<{ id: string; failed: number }>(sql`
    SELECT p.id, f.failed FROM patterns p, LATERAL (${COVERING}) covering, LATERAL (${FAILED}) f
    WHERE p.id = ANY(${Object.keys(seen)})`);
  for (const { id, failed } of rows) {
    const more = failed - (seen[id]?.failed ?? failed);
    if (more > 0)
      throw new SanchoError("conflict", `${plural(more, "more call")} failed since you saw this pattern.`);
  }
}

export const acknowledgePatterns = verb({
  summary: "Put a regression aside until a call fails again; `acknowledged: false` undoes it",
  needs: "triage",
  input: z.object({
    ids: idsSchema,
    acknowledged: z.boolean().default(true),
    seen: seenSchema,
    ...changeInput,
  }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, acknowledged, seen, change }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await requirePatterns(db, ids);
      if (acknowledged) await refuseUnseen(db, seen);
      await watch({ patterns: ids });
      const acknowledgedCall = (await db.prisma.call.aggregate({ _max: { id: true } }))._max.id;
      for (const { id, regressedAt } of patterns) {
        // A runtime's clock may be ahead of this one.
        const acknowledgedAt = new Date(Math.max(Date.now(), Number(regressedAt)));
        const data = acknowledged
          ? { acknowledgedAt, acknowledgedCall }
          : { acknowledgedAt: null, acknowledgedCall: null };
        await db.prisma.pattern.updateMany({ where: { id }, data });
      }
      await settlePatterns(db, toolIdsOf(patterns));
      for (const id of ids) audit("pattern.acknowledge", id, { acknowledged });
      return { ids };
    }),
});
