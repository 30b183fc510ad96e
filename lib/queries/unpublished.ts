import { sql } from "../db/sql.ts";
import { query } from "./query.ts";

/** How many rules the next release would add, change or remove. */
export const unpublishedCount = query(async (db): Promise<number> => {
  const [row] = await db.rows<{ count: number }>(sql`
    SELECT count(*) AS count FROM (SELECT id, approved_revision FROM rules WHERE approved_revision IS NOT NULL) r
    FULL JOIN (SELECT * FROM release_rules WHERE release_number = (SELECT max(number) FROM releases)) l ON l.rule_id = r.id
    WHERE r.approved_revision IS DISTINCT FROM l.revision`);
  return row?.count ?? 0;
});
