import { sql } from "../db/sql.ts";
import { query } from "./query.ts";

/** How many rules the next release would add, change or remove. */
export const unpublishedCount = query(async (db): Promise<number> => {
  const [row] = await db.rows<{ count: number }>(sql`
    SELECT count(*) AS count FROM rules r
    LEFT JOIN release_rules l ON l.rule_id = r.id AND l.release_number = (SELECT max(number) FROM releases)
    WHERE r.approved_revision IS DISTINCT FROM l.revision`);
  return row?.count ?? 0;
});
