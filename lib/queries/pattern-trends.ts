import { sql } from "../db/sql.ts";
import { cutsPatterns, dayOf, type Filter, usageRows } from "./filter.ts";
import { mistakeCondition } from "./narrowing.ts";
import { query } from "./query.ts";

const STEPS = 16;

/** Each pattern's mistakes in equal steps of the time that the logs span, for sparklines. */
export const patternTrends = query(
  async (db, filter: Filter, ids: string[]): Promise<Record<string, number[]>> => {
    const [span] = await db.rows<{ first: number | null; last: number | null }>(sql`
    SELECT min(day) AS first, max(day) AS last FROM ${usageRows(filter)} WHERE day >= 0`);
    if (!span || span.first === null || span.last === null || span.first === span.last) return {};
    const days = span.last - span.first + 1;
    const steps = Math.min(STEPS, days);
    const counted =
      cutsPatterns(filter) || filter.tool
        ? sql`(SELECT pattern_id, ${dayOf("m.time")} AS day, 1 AS mistakes FROM mistakes m WHERE ${mistakeCondition(filter)})`
        : sql`pattern_days`;
    const rows = await db.rows<{ id: string; step: number; count: number }>(sql`
    SELECT pattern_id AS id, (day - ${span.first}::int) * ${steps}::int / ${days}::int AS step, sum(mistakes) AS count
    FROM ${counted} d WHERE pattern_id = ANY(${ids}) AND day >= 0 GROUP BY 1, 2`);
    const trends = Object.fromEntries(ids.map((id) => [id, new Array<number>(steps).fill(0)]));
    for (const { id, step, count } of rows) trends[id]?.splice(step, 1, count);
    return trends;
  },
);
