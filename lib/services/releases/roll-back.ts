import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { change } from "../change.ts";
import { markToolsStale } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { nextReleaseNumber } from "./draft-bundle.ts";
import { publishedSchema, saveRelease } from "./save.ts";
import { bundleOf, requireRelease } from "./stored.ts";

export const releaseNumberSchema = z.coerce.number<number | string>().pipe(z.int32().min(1));

export const rollBack = verb({
  summary: "Publish an earlier release's rules under a new number; rules released since are retired",
  needs: "decide",
  input: z.object({ number: releaseNumberSchema, note: z.string().trim().max(5000).default("") }),
  output: publishedSchema,
  run: (context, { number, note }) =>
    change(context, async (db, audit) => {
      const earlier = await requireRelease(db, number);
      const release = await nextReleaseNumber(db);
      // The rule set follows, or the next release would quietly bring back what this one takes away.
      const moved = await db.rows<{ id: string; toolId: string; status: string }>(sql`
        WITH wanted AS (
          SELECT rule_id, max(revision) FILTER (WHERE release_number = ${number}) AS revision
          FROM release_rules WHERE release_number IN (${number}, ${release - 1}) GROUP BY rule_id)
        UPDATE rules r SET approved_revision = w.revision,
          status = CASE WHEN w.revision IS NULL THEN 'retired' WHEN w.revision = r.revision THEN 'approved' ELSE 'proposed' END
        FROM wanted w WHERE w.rule_id = r.id AND r.approved_revision IS DISTINCT FROM w.revision
        RETURNING r.id, r.tool_id AS "toolId", r.status`);
      for (const { id, status } of moved) audit("rule.roll_back", id, { status, release });
      await markToolsStale(
        db,
        moved.map((rule) => rule.toolId),
      );
      audit("release.roll_back", String(release), { to: number });
      return saveRelease(
        db,
        { ...bundleOf(earlier), release },
        { author: context.actor.name, note, rollbackOf: number },
      );
    }),
});
