import type { Call } from "../../calls/call.ts";
import type { Db } from "../../db/db.ts";
import { columnNames, given, sql, trusted } from "../../db/sql.ts";
import { markCallsChanged, markSessionsStale } from "../diagnosis/stale.ts";
import { relistSessions } from "../imports/supplied.ts";
import { CALL_COLUMNS } from "./rows.ts";

export type Placed = Call & { sessionId: string; rowId: number };

export async function markSessions(
  db: Db,
  sessions: Map<string, { name: string; added: number }>,
): Promise<void> {
  const now = new Date().toISOString();
  await db.run(sql`
    INSERT INTO sessions (id, name, call_count, stale_since)
    SELECT *, now() FROM ${given([...sessions], {
      id: ["text", ([id]) => id],
      name: ["text", ([, session]) => session.name],
      call_count: ["int", ([, session]) => session.added],
    })}
    ON CONFLICT (id) DO UPDATE SET call_count = sessions.call_count + excluded.call_count, received_at = ${now},
      stale_since = coalesce(sessions.stale_since, excluded.stale_since)`);
}

/** Writes stored calls anew. `left` are the sessions that some of them have moved out of. */
export async function updateCalls(db: Db, calls: Placed[], left: string[]): Promise<void> {
  const values = Object.keys(CALL_COLUMNS).map((column) => `given.${column}`);
  await db.run(sql`UPDATE calls SET (${columnNames(CALL_COLUMNS)}) = (${trusted(values.join(", "))})
    FROM ${given(calls, CALL_COLUMNS)} WHERE calls.key = given.key`);
  await markCallsChanged(
    db,
    calls.map(({ rowId }) => rowId),
  );
  if (left.length > 0) await markSessionsStale(db, sql`SELECT unnest(${left}::text[])`);
  await relistSessions(db, left);
}
