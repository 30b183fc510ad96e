import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";

const batchesOf = (id: Sql): Sql =>
  sql`import_sources l JOIN source_batches b ON b.source_id = l.source_id AND l.import_id = ${id}`;

/** The ids of the calls that an import supplied, some perhaps twice. */
export const suppliedCalls = (id: Sql): Sql => sql`SELECT unnest(b.call_ids) FROM ${batchesOf(id)}`;

/** How many calls the import `i` supplied. */
export const DISTINCT_CALLS = sql`(SELECT count(DISTINCT id) FROM (${suppliedCalls(sql`i.id`)}) supplied(id))`;

/**
 * Columns for imports `i`. They are counted when asked for, since a contract or an upgrade changes what is a
 * mistake; by way of each batch's sessions and span of ids, since those lead to its few mistakes without a look
 * at each call. OFFSET keeps the planner to that order.
 */
export const IMPORT_TOTALS = sql`
  (SELECT count(DISTINCT s.id) FROM ${batchesOf(sql`i.id`)}, unnest(b.session_ids) s(id)) AS sessions,
  (SELECT count(DISTINCT (m.call_id, m.ordinal)) FROM ${batchesOf(sql`i.id`)},
    LATERAL (SELECT min(id) AS first, max(id) AS last FROM unnest(b.call_ids) id) span,
    LATERAL (SELECT call_id, ordinal FROM mistakes
      WHERE session_id = ANY(b.session_ids) AND call_id BETWEEN span.first AND span.last OFFSET 0) m
    WHERE m.call_id = ANY(b.call_ids)) AS mistakes`;

/** After calls have left these sessions, so that each batch names the sessions that its calls are in now. */
export async function relistSessions(db: Db, sessionIds: string[]): Promise<void> {
  if (sessionIds.length === 0) return;
  await db.run(sql`
    UPDATE source_batches SET session_ids = ARRAY(SELECT DISTINCT session_id FROM calls WHERE id = ANY(call_ids))
    WHERE session_ids && ${sessionIds}::text[]`);
}
