import type { Db } from "../../db/db.ts";
import { sql, trusted } from "../../db/sql.ts";
import { markCallsChanged } from "../diagnosis/stale.ts";
import { DISTINCT_CALLS, relistSessions } from "../imports/supplied.ts";
import { deleteMistakes } from "../patterns/tally.ts";
import { markToolsStale } from "../tools/directory.ts";

/** Deletes calls. Diagnosing their sessions again then takes them out of every total. `db` is a transaction. */
export async function removeCalls(db: Db, callIds: number[]): Promise<void> {
  const sessionIds = await markCallsChanged(db, callIds);
  await db.run(sql`DELETE FROM calls WHERE id = ANY(${callIds})`);
  for (const table of ["failures", "hits", "decisions", "decision_tags"] as const)
    await db.run(sql`DELETE FROM ${trusted(table)} WHERE call_id = ANY(${callIds})`);
  await db.run(sql`DELETE FROM session_marks m
    WHERE session_id = ANY(${sessionIds}) AND NOT EXISTS (SELECT FROM calls WHERE session_id = m.session_id)`);
  await markToolsStale(db, await deleteMistakes(db, sql`call_id = ANY(${callIds})`));
  // A file that held them is no longer wholly stored, so importing it again must read it again.
  const sources = await db.rows<{ id: string }>(sql`
    WITH trimmed AS (
      UPDATE source_batches SET call_ids = ARRAY(SELECT unnest(call_ids) EXCEPT SELECT unnest(${callIds}::int[]))
      WHERE session_ids && ${sessionIds}::text[] RETURNING source_id)
    UPDATE sources SET complete = false WHERE id IN (SELECT source_id FROM trimmed) RETURNING id`);
  await relistSessions(db, sessionIds);
  await db.run(sql`UPDATE imports i SET calls = ${DISTINCT_CALLS}
    WHERE id IN (SELECT import_id FROM import_sources WHERE source_id = ANY(${sources.map(({ id }) => id)}))`);
}

/** Gives how many calls they held. */
export async function removeSessions(db: Db, sessionIds: string[]): Promise<number> {
  const calls = await db.prisma.call.findMany({
    where: { sessionId: { in: sessionIds } },
    select: { id: true },
  });
  const ids = calls.map(({ id }) => id);
  await removeCalls(db, ids);
  return ids.length;
}
