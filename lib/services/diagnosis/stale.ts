import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";

/** Leaves the sessions with these ids to be diagnosed again from their first call. */
export async function markSessionsStale(db: Db, ids: Sql, since: Date | null = null): Promise<void> {
  await db.run(sql`UPDATE sessions SET stale_since = least(stale_since, ${since}::timestamptz, now()), head = NULL
    WHERE id IN (${ids})`);
}

/** For calls that have changed or are about to go. A head is kept if they all lie past it. Gives their sessions. */
export async function markCallsChanged(db: Db, callIds: number[]): Promise<string[]> {
  const sessions = await db.rows<{ id: string }>(sql`
    UPDATE sessions s SET stale_since = coalesce(stale_since, now()),
      head = CASE WHEN (head ->> 'from')::int <= changed.first THEN head END
    FROM (SELECT session_id, min(id) AS first FROM calls WHERE id = ANY(${callIds}) GROUP BY 1) changed
    WHERE s.id = changed.session_id RETURNING s.id`);
  return sessions.map(({ id }) => id);
}
