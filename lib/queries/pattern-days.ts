import { sql } from "../db/sql.ts";
import { dayOf, eventCondition, type Filter, usageCondition } from "./filter.ts";
import { query } from "./query.ts";

export interface PatternStep {
  /** Days, both included. */
  from: number;
  to: number;
  mistakes: number;
  releases: number[];
}

const MOST_STEPS = 45;

/** A pattern's mistakes over the days on which its tool was used. Empty where that is one day or none. */
export const patternDays = query(async (db, id: string, filter: Filter): Promise<PatternStep[]> => {
  const days = await db.rows<{ day: number; mistakes: number }>(sql`
    SELECT ${dayOf("m.time")} AS day, count(*) AS mistakes FROM mistakes m
    WHERE pattern_id = ${id} AND time IS NOT NULL AND ${eventCondition(filter, "m")} GROUP BY 1`);
  const [{ first = 0, last = 0 } = {}] = await db.rows<{ first: number; last: number }>(sql`
    SELECT min(day) AS first, max(day) AS last FROM tool_usage u
    WHERE day >= 0 AND tool_id = (SELECT tool_id FROM patterns WHERE id = ${id}) AND ${usageCondition(filter, "u")}`);
  if (days.length === 0 || first === last) return [];
  const releases = await db.rows<{ number: number; day: number }>(
    sql`SELECT number, ${dayOf("created_at")} AS day FROM releases ORDER BY 1`,
  );
  const span = last - first + 1;
  const size = span <= MOST_STEPS ? 1 : 7 * Math.ceil(span / MOST_STEPS / 7);
  return Array.from({ length: Math.ceil(span / size) }, (_, index) => {
    const from = first + index * size;
    const to = Math.min(last, from + size - 1);
    const within = ({ day }: { day: number }): boolean => day >= from && day <= to;
    const mistakes = days.filter(within).reduce((sum, day) => sum + day.mistakes, 0);
    return { from, to, mistakes, releases: releases.filter(within).map(({ number }) => number) };
  });
});
