import type { PGlite } from "@electric-sql/pglite";
import type { Db } from "./db.ts";
import { trusted } from "./sql.ts";

const WAL_BETWEEN_CHECKPOINTS = 256 * 2 ** 20;

/** Nothing replicates from it, and a smaller sample makes ANALYZE brief enough to run between two queries. */
export const PGLITE_SETTINGS = [
  "wal_level=minimal",
  "max_wal_senders=0",
  "wal_init_zero=off",
  "default_statistics_target=20",
  "random_page_cost=1.1",
  "work_mem=32MB",
  "TimeZone=UTC",
];

/**
 * PGlite is Postgres without its background processes. Left alone it would never update statistics,
 * reclaim dead rows or recycle its log, so this does their work. It forgets its row counters when
 * it closes, which is why growth is judged by a table's size.
 */
export async function keepHouse(pglite: PGlite): Promise<void> {
  const { rows } = await pglite.query<{ statement: string }>(`
    SELECT CASE WHEN dead THEN 'VACUUM ANALYZE ' ELSE 'ANALYZE ' END || oid::regclass AS statement
    FROM pg_class, LATERAL (SELECT pg_stat_get_dead_tuples(oid) > 5000 + 0.5 * reltuples AS dead) rows
    WHERE relkind = 'r' AND oid >= 16384 AND (dead OR pg_relation_size(oid) / 8192 > 20 + 2 * relpages)
    UNION ALL SELECT 'CHECKPOINT' FROM pg_control_checkpoint()
    WHERE pg_current_wal_lsn() - redo_lsn > ${WAL_BETWEEN_CHECKPOINTS}`);
  for (const { statement } of rows) await pglite.exec(statement);
}

/** Old versions of rows stay in the tables' files, their statistics and the log, until all three are written anew. */
export async function eraseDeadRows(db: Db): Promise<void> {
  for (const table of ["", "pg_statistic"]) await db.run(trusted(`VACUUM (FULL, ANALYZE) ${table}`));
  // The log reuses its files in turn, and a switch fills the rest of one with zeros.
  const files = await db.rows(trusted("SELECT FROM pg_ls_waldir()"));
  for (let turn = 0; turn <= files.length; turn++)
    for (const statement of ["SELECT pg_switch_wal()", "CHECKPOINT"]) await db.run(trusted(statement));
}
