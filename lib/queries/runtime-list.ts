import { sql } from "../db/sql.ts";
import type { Runtime } from "../generated/prisma/client.ts";
import { query } from "./query.ts";

/** Its `release` is that of its last decision; 0 for a bundle that this catalog did not publish. */
export interface RuntimeRow extends Runtime {
  /** It has decided under an older release since the current one was published. */
  behind: boolean;
}

const SHOWN = 100;

/** Those that are behind come first. */
export const runtimeList = query(async (db): Promise<{ runtimes: RuntimeRow[]; total: number }> => {
  const rows = await db.rows<RuntimeRow & { total: number }>(sql`
    SELECT name, adapter, release, decisions, last_seen AS "lastSeen", count(*) OVER () AS total,
      coalesce(release BETWEEN 1 AND latest.number - 1 AND last_seen > latest.created_at, false) AS behind
    FROM (SELECT DISTINCT ON (name, adapter) * FROM runtimes ORDER BY name, adapter, last_seen DESC, release DESC) r
    LEFT JOIN (SELECT number, created_at FROM releases ORDER BY number DESC LIMIT 1) latest ON true
    ORDER BY behind DESC, last_seen DESC LIMIT ${SHOWN}`);
  return { runtimes: rows, total: rows[0]?.total ?? 0 };
});
