import { z } from "zod";
import { change } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { requirePatterns } from "./stored.ts";

export const assignPatterns = verb({
  summary: "Assign patterns to a person, by name, or to nobody",
  needs: "triage",
  input: z.object({ ids: idsSchema, assignee: z.string().trim().min(1).max(200).nullable() }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, assignee }) =>
    change(context, async (db, audit) => {
      for (const { id } of await requirePatterns(db, ids)) audit("pattern.assign", id, { assignee });
      await db.prisma.pattern.updateMany({ where: { id: { in: ids } }, data: { assignee } });
      await markReviewed(db, ids);
      return { ids };
    }),
});
