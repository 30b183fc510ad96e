import { sql } from "../db/sql.ts";
import { type DayStep, daySteps, during } from "./day-steps.ts";
import { dayOf, type Filter, usageCondition } from "./filter.ts";
import { mistakeCondition } from "./narrowing.ts";
import { query } from "./query.ts";

export interface PatternStep extends DayStep {
  mistakes: number;
}

const MOST_STEPS = 45;

/** A pattern's mistakes over the days on which its tool was used. Empty where that is one day or none. */
export const patternDays = query(async (db, id: string, filter: Filter): Promise<PatternStep[]> => {
  const days = await db.rows<{ day: number; mistakes: number }>(sql`
    SELECT ${dayOf("m.time")} AS day, count(*) AS mistakes FROM mistakes m
    WHERE pattern_id = ${id} AND time IS NOT NULL AND ${mistakeCondition(filter)} GROUP BY 1`);
  const [{ first = 0, last = 0 } = {}] = await db.rows<{ first: number; last: number }>(sql`
    SELECT min(day) AS first, max(day) AS last FROM tool_usage u
    WHERE day >= 0 AND tool_id = (SELECT tool_id FROM patterns WHERE id = ${id}) AND ${usageCondition(filter, "u")}`);
  if (days.length === 0 || first === last) return [];
  const { steps } = await daySteps(db, first, last, MOST_STEPS);
  return steps.map((step) => ({
    ...step,
    mistakes: days.filter(during(step)).reduce((sum, day) => sum + day.mistakes, 0),
  }));
});
