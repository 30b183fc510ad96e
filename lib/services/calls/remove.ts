import type { Db } from "../../db/db.ts";
import { sql, trusted } from "../../db/sql.ts";
import { RECOUNT_CALLS, relistSessions } from "../imports/supplied.ts";

/** Deletes calls. Diagnosing their sessions again then takes them out of every total. `db` is a transaction. */
export async function removeCalls(db: Db, callIds: number[]): Promise<void> {
  const sessions = await db.rows<{ id: string }>(sql`
    WITH gone AS (DELETE FROM calls WHERE id = ANY(${callIds}) RETURNING session_id)
    UPDATE sessions SET stale_since = coalesce(stale_since, now())
    WHERE id IN (SELECT session_id FROM gone) RETURNING id`);
  const sessionIds = sessions.map((session) => session.id);
  for (const table of ["failures", "hits", "decisions", "decision_tags"] as const)
    await db.run(sql`DELETE FROM ${trusted(table)} WHERE call_id = ANY(${callIds})`);
  await db.run(sql`
    WITH gone AS (DELETE FROM mistakes WHERE call_id = ANY(${callIds}) RETURNING tool_id, pattern_id)
    UPDATE tools SET stale_since = coalesce(stale_since, now()), changes = changes + 1
    WHERE id IN (SELECT tool_id FROM gone UNION SELECT p.tool_id FROM gone JOIN patterns p ON p.id = gone.pattern_id)`);
  // A file that held them is no longer wholly stored, so importing it again must read it again.
  const sources = await db.rows<{ id: string }>(sql`
    WITH trimmed AS (
      UPDATE source_batches SET call_ids = ARRAY(SELECT unnest(call_ids) EXCEPT SELECT unnest(${callIds}::int[]))
      WHERE session_ids && ${sessionIds}::text[] RETURNING source_id)
    UPDATE sources SET complete = false WHERE id IN (SELECT source_id FROM trimmed) RETURNING id`);
  await relistSessions(db, sessionIds);
  await db.run(sql`UPDATE imports i SET ${RECOUNT_CALLS} WHERE status IN ('done', 'failed')
    AND id IN (SELECT import_id FROM import_sources WHERE source_id = ANY(${sources.map(({ id }) => id)}))`);
}
