import { z } from "zod";
import { CATEGORIES } from "../../diagnose/mistake.ts";
import { idsSchema } from "../rules/schemas.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { recountDays } from "./mistake-days.ts";
import { unchangedPatterns } from "./stale.ts";
import { seenPatternsSchema } from "./state.ts";

export const categorisePatterns = verb({
  summary: "Override the category of patterns; null goes back to the diagnosed one",
  needs: "triage",
  input: z.object({
    ids: idsSchema,
    category: z.enum(CATEGORIES).nullable(),
    seen: seenPatternsSchema,
    ...changeInput,
  }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, seen, change, category }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await unchangedPatterns(db, ids, seen, "category");
      await watch({ patterns: ids });
      for (const { id } of patterns) audit("pattern.categorise", id, { category });
      await db.prisma.pattern.updateMany({
        where: { id: { in: ids } },
        data: { categoryOverride: category },
      });
      await recountDays(db, ids);
      await markReviewed(db, ids);
      return { ids };
    }),
});
