import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import type { Category } from "../diagnose/mistake.ts";
import { type DayStep, daySteps, during } from "./day-steps.ts";
import { eventCondition, type Filter } from "./filter.ts";
import { type DayRate, type Rate, sumRates } from "./mistake-rate.ts";
import { mistakeRows } from "./mistake-rows.ts";
import { query } from "./query.ts";

interface Amounts {
  category: Category;
  mistakes: number;
  retries: number;
  tokens: number;
}

export interface TimeStep extends DayStep, Rate {
  amounts: Amounts[];
}

export interface SessionStep {
  id: string;
  name: string;
  amounts: Amounts[];
}

export type OverTime =
  { by: "time"; days: number; steps: TimeStep[] } | { by: "session"; steps: SessionStep[] };

const MOST_STEPS = 70;

async function bySession(db: Db, filter: Filter): Promise<OverTime> {
  const rows = await db.rows<Amounts & { id: string; name: string }>(sql`
    WITH latest AS (
      SELECT id, name, started_at, received_at FROM sessions
      WHERE id IN (SELECT session_id FROM mistakes m WHERE ${eventCondition(filter, "m")})
      ORDER BY started_at DESC NULLS LAST, received_at DESC, name DESC LIMIT ${MOST_STEPS})
    SELECT s.id, s.name, coalesce(p.category_override, p.category) AS category, count(*) AS mistakes,
      sum(m.retries) AS retries, sum(m.tokens) AS tokens
    FROM latest s JOIN mistakes m ON m.session_id = s.id JOIN patterns p ON p.id = m.pattern_id
    WHERE ${eventCondition(filter, "m")}
    GROUP BY 1, 2, 3, s.started_at, s.received_at ORDER BY s.started_at NULLS FIRST, s.received_at, s.name`);
  const steps = new Map<string, SessionStep>();
  for (const { id, name, ...amounts } of rows) {
    steps.set(id, { id, name, amounts: [...(steps.get(id)?.amounts ?? []), amounts] });
  }
  return { by: "session", steps: [...steps.values()] };
}

/**
 * Spans the days that have calls, however long ago. Where the mistakes are undated or the calls
 * fall on one day, time would show nothing, so each step is a session.
 */
export const mistakesOverTime = query(async (db, filter: Filter, days: DayRate[]): Promise<OverTime> => {
  const first = days[0]?.day ?? 0;
  const last = days.at(-1)?.day ?? 0;
  if (first === last || sumRates(days).mistaken === 0) return bySession(db, filter);
  const { size, steps: spans } = await daySteps(db, first, last, MOST_STEPS);
  const amounts = await db.rows<Amounts & { step: number }>(sql`
    SELECT (day - ${first}::int) / ${size}::int AS step, category, sum(mistakes) AS mistakes,
      sum(retries) AS retries, sum(tokens) AS tokens
    FROM ${mistakeRows(filter)} WHERE day >= 0 GROUP BY 1, 2`);
  const steps = spans.map((span, index) => ({
    ...span,
    ...sumRates(days.filter(during(span))),
    amounts: amounts.filter(({ step }) => step === index),
  }));
  return { by: "time", days: size, steps };
});
