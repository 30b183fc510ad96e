import type { Db } from "../../db/db.ts";
import { listMigrations } from "../../db/migrate.ts";
import { joinSql, type Sql, sql, trusted } from "../../db/sql.ts";

export interface Table {
  name: string;
  columns: { name: string; type: string; sequence: string | null }[];
}

/** Worth nothing a minute later, or not to be copied: who is signed in. */
export const TRANSIENT = ["sign_ins", "verifications", "rate_limits", "auth_secret", "changes"];

/** The logs, and what is counted from them. Any other table, also one added later, counts as the catalog. */
export const EVIDENCE = [
  "calls",
  "sessions",
  "session_marks",
  "session_tools",
  "day_usage",
  "tool_usage",
  "command_usage",
  "mistakes",
  "mistake_days",
  "mistake_outlines",
  "pattern_days",
  "working_calls",
  "working_outlines",
  "failures",
  "imports",
  "import_sources",
  "sources",
  "source_batches",
  "decisions",
  "decision_tags",
  "runtimes",
  "hits",
  "trials",
  "trial_runs",
];

export const quoted = (name: string): Sql => trusted(`"${name.replaceAll('"', '""')}"`);

/** The tables that Sancho's migrations made; another program's in the same database are left alone. */
export function listTables(db: Db): Promise<Table[]> {
  const scripts = listMigrations().map((migration) => migration.script);
  const made = [...scripts.join("\n").matchAll(/(?:CREATE TABLE|RENAME TO) "(\w+)"/g)].map(
    ([, name]) => name,
  );
  return db.rows<Table>(sql`
    SELECT t.relname AS name, json_agg(json_build_object(
        'name', a.attname, 'type', format_type(a.atttypid, a.atttypmod),
        'sequence', pg_get_serial_sequence(t.oid::regclass::text, a.attname)) ORDER BY a.attnum) AS columns
    FROM pg_class t JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
    WHERE t.relkind = 'r' AND pg_table_is_visible(t.oid) AND t.relname = ANY(${made})
    GROUP BY t.relname ORDER BY t.relname`);
}

export const quotedNames = (named: { name: string }[]): Sql =>
  joinSql(
    named.map(({ name }) => quoted(name)),
    ", ",
  );
