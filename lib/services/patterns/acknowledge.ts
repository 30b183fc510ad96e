import { z } from "zod";
import { idsSchema } from "../rules/schemas.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { settlePatterns } from "./lifecycle.ts";
import { requirePatterns, toolIdsOf } from "./stored.ts";

export const acknowledgePatterns = verb({
  summary: "Put a regression aside until a call fails again; `acknowledged: false` undoes it",
  needs: "triage",
  input: z.object({ ids: idsSchema, acknowledged: z.boolean().default(true), ...changeInput }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, acknowledged, change }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await requirePatterns(db, ids);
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
