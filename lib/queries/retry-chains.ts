import { sql } from "../db/sql.ts";
import { LONGEST_CHAIN } from "../services/patterns/mistake-days.ts";
import type { Filter } from "./filter.ts";
import { mistakeRows } from "./mistake-rows.ts";
import { query } from "./query.ts";

/** Mistakes by `CHAIN_LENGTH`, which is the index. */
export const retryChains = query(async (db, filter: Filter): Promise<number[]> => {
  const rows = await db.rows<{ length: number; count: number }>(sql`
    SELECT chain_length AS length, sum(mistakes) AS count FROM ${mistakeRows(filter)} GROUP BY 1`);
  return Array.from(
    { length: LONGEST_CHAIN + 1 },
    (_, length) => rows.find((row) => row.length === length)?.count ?? 0,
  );
});
