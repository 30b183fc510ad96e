import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { change } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { verb } from "../verb.ts";
import { settlePatterns } from "./lifecycle.ts";
import { requirePatterns, toolIdsOf } from "./stored.ts";

export const acknowledgePatterns = verb({
  summary: "Put a regression aside until a call fails again; `acknowledged: false` undoes it",
  needs: "triage",
  input: z.object({ ids: idsSchema, acknowledged: z.boolean().default(true) }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, acknowledged }) =>
    change(context, async (db, audit) => {
      const patterns = await requirePatterns(db, ids);
      // A runtime's clock may be ahead of this one.
      await db.run(sql`
        UPDATE patterns SET acknowledged_at = CASE WHEN ${acknowledged} THEN greatest(now(), regressed_at) END,
          acknowledged_call = CASE WHEN ${acknowledged} THEN (SELECT max(id) FROM calls) END
        WHERE id = ANY(${ids})`);
      await settlePatterns(db, toolIdsOf(patterns));
      for (const id of ids) audit("pattern.acknowledge", id, { acknowledged });
      return { ids };
    }),
});
