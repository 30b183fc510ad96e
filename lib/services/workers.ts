import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";

// A process that does jobs holds a shared lock, which Postgres lets go however the process ends.
const KEY = sql`hashtext('sancho.worker.' || current_schema()) & 2147483647`;

/** A connection keeps the lock until it closes, so this is repeated. */
export const showPresence = (db: Db): Promise<unknown> =>
  db.run(sql`SELECT pg_try_advisory_lock_shared(${KEY})`);

/** Whether no process does the jobs. The embedded database's own process always does. */
export async function isUnattended(db: Db): Promise<boolean> {
  if (!process.env.DATABASE_URL) return false;
  const holders = await db.run(sql`
    SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
    WHERE d.datname = current_database() AND locktype = 'advisory' AND objid::bigint = (${KEY}) LIMIT 1`);
  return holders === 0;
}
