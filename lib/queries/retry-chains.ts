import { sql, trusted } from "../db/sql.ts";
import { eventCondition, type Filter } from "./filter.ts";
import { query } from "./query.ts";

const LONGEST = 5;

/** How many calls it took to fix the mistake `m`, up to 5; 0 where no fix was found. */
export const CHAIN_LENGTH = trusted(
  `(CASE WHEN m.fix_call_id IS NULL THEN 0 ELSE least(greatest(cardinality(m.chain), 1), ${LONGEST}) END)`,
);

/** Mistakes by `CHAIN_LENGTH`, which is the index. */
export const retryChains = query(async (db, filter: Filter): Promise<number[]> => {
  const rows = await db.rows<{ length: number; count: number }>(sql`
    SELECT ${CHAIN_LENGTH} AS length, count(*) AS count FROM mistakes m WHERE ${eventCondition(filter, "m")} GROUP BY 1`);
  return Array.from(
    { length: LONGEST + 1 },
    (_, length) => rows.find((row) => row.length === length)?.count ?? 0,
  );
});
