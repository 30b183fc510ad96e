import { sql } from "../db/sql.ts";
import { query } from "./query.ts";

/** Who a pattern can be given to: the reader, then whoever may triage or holds a pattern. */
export const assignees = query(async (db, me: string): Promise<string[]> => {
  const rows = await db.rows<{ name: string }>(sql`
    SELECT assignee AS name FROM patterns WHERE assignee IS NOT NULL
    UNION SELECT name FROM users WHERE role <> 'viewer' ORDER BY 1`);
  return [...new Set([me, ...rows.map(({ name }) => name)])];
});
