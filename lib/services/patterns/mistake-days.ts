import { dayOf } from "../../db/days.ts";
import type { Db } from "../../db/db.ts";
import { type Sql, sql, trusted } from "../../db/sql.ts";

export const LONGEST_CHAIN = 5;

/** How many calls it took to fix the mistake `m`, up to 5; 0 where no fix was found. */
export const CHAIN_LENGTH = trusted(
  `(CASE WHEN m.fix_call_id IS NULL THEN 0 ELSE least(greatest(cardinality(m.chain), 1), ${LONGEST_CHAIN}) END)`,
);

/** Rows of `mistake_days`, for the mistakes `m` that meet a condition. Summed exactly, so in any order alike. */
export const mistakeDays = (where: Sql): Sql => sql`
  SELECT m.tool_id, ${dayOf("m.time")} AS day, coalesce(p.category_override, p.category) AS category,
    ${CHAIN_LENGTH} AS chain_length, count(*) AS mistakes,
    sum(m.retries::numeric)::float8 AS retries, sum(m.tokens::numeric)::float8 AS tokens
  FROM mistakes m JOIN patterns p ON p.id = m.pattern_id WHERE ${where} GROUP BY 1, 2, 3, 4`;

/** After a change to these patterns' categories, or to these tools' mistakes. */
export async function recountDays(db: Db, patternIds: string[], changed: string[] = []): Promise<void> {
  // After a change of names, one pattern can hold the mistakes of several tools.
  const tools = await db.rows<{ id: string }>(
    sql`SELECT DISTINCT tool_id AS id FROM pattern_days WHERE pattern_id = ANY(${patternIds})`,
  );
  const toolIds = [...changed, ...tools.map((tool) => tool.id)];
  await db.run(sql`DELETE FROM mistake_days WHERE tool_id = ANY(${toolIds})`);
  await db.run(sql`INSERT INTO mistake_days (tool_id, day, category, chain_length, mistakes, retries, tokens)
    SELECT d.tool_id, d.day, coalesce(p.category_override, p.category), d.chain_length, sum(d.mistakes), sum(d.retries), sum(d.tokens)
    FROM pattern_days d JOIN patterns p ON p.id = d.pattern_id WHERE d.tool_id = ANY(${toolIds}) GROUP BY 1, 2, 3, 4`);
}
