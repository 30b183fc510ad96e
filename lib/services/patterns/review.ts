import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { change } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { verb } from "../verb.ts";
import { markReviewed, settlePatterns } from "./lifecycle.ts";
import { requirePatterns, toolIdsOf } from "./stored.ts";

export const reviewPatterns = verb({
  summary:
    "Open, snooze (until a time, or `count` more mistakes) or dismiss patterns; `new` undoes a first review",
  needs: "triage",
  input: z
    .object({
      ids: idsSchema,
      review: z.enum(["new", "open", "snoozed", "dismissed"]),
      until: z.iso.datetime({ offset: true }).optional(),
      count: z.int().min(1).max(1_000_000).optional(),
      reason: z.string().trim().max(2000).optional(),
    })
    .refine(
      ({ review, until, count }) => review !== "snoozed" || until || count,
      "A snooze needs a time or a count",
    )
    .refine(({ review, reason }) => review !== "dismissed" || reason, "A dismissal needs a reason"),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, review, until, count, reason }) =>
    change(context, async (db, audit) => {
      const patterns = await requirePatterns(db, ids);
      const snooze = review === "snoozed" ? { until, count } : {};
      await db.run(sql`
        UPDATE patterns SET review = ${review}, snoozed_until = ${snooze.until ?? null},
          snoozed_to_count = count + ${snooze.count ?? null}::int, dismiss_reason = ${review === "dismissed" ? reason : null}
        WHERE id = ANY(${ids})`);
      await markReviewed(db, ids);
      await settlePatterns(db, toolIdsOf(patterns));
      for (const pattern of patterns)
        audit("pattern.review", pattern.id, { from: pattern.review, review, ...snooze, reason });
      return { ids };
    }),
});
