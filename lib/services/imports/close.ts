import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";

const ABANDONED = "It was interrupted. What it had read is kept; import the same files again to finish.";

/** Totals the imports whose calls are all diagnosed: those whose reading ended before `caughtUpTo`. */
export async function closeImports(db: Db, caughtUpTo: Date): Promise<void> {
  await db.run(sql`
    UPDATE imports SET status = 'diagnosing', error = ${ABANDONED}
    WHERE status = 'reading' AND active_at < now() - interval '10 minutes'`);
  const ready = await db.prisma.import.findMany({
    where: { status: "diagnosing", activeAt: { lt: caughtUpTo } },
  });
  for (const { id } of ready) {
    await db.run(sql`
      WITH batches AS (
        SELECT b.call_ids, b.session_ids FROM import_sources l JOIN source_batches b USING (source_id)
        WHERE l.import_id = ${id}),
      supplied AS (SELECT DISTINCT unnest(call_ids) AS call_id FROM batches)
      UPDATE imports SET status = CASE WHEN error IS NULL THEN 'done' ELSE 'failed' END, finished_at = now(),
        calls = (SELECT count(*) FROM supplied),
        mistakes = (SELECT count(*) FROM mistakes JOIN supplied USING (call_id)),
        sessions = (SELECT count(*) FROM sessions WHERE id IN (SELECT unnest(session_ids) FROM batches))
      WHERE id = ${id} AND status = 'diagnosing'`);
  }
}
