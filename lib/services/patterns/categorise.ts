import { z } from "zod";
import { CATEGORIES } from "../../diagnose/mistake.ts";
import { change } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { recountDays } from "./mistake-days.ts";
import { requirePatterns } from "./stored.ts";

export const categorisePatterns = verb({
  summary: "Override the category of patterns; null goes back to the diagnosed one",
  needs: "triage",
  input: z.object({ ids: idsSchema, category: z.enum(CATEGORIES).nullable() }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, category }) =>
    change(context, async (db, audit) => {
      for (const { id } of await requirePatterns(db, ids)) audit("pattern.categorise", id, { category });
      await db.prisma.pattern.updateMany({
        where: { id: { in: ids } },
        data: { categoryOverride: category },
      });
      await recountDays(db, ids);
      await markReviewed(db, ids);
      return { ids };
    }),
});
