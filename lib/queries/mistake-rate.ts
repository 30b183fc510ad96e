import { sql } from "../db/sql.ts";
import { type Filter, UNDATED, usageRows } from "./filter.ts";
import { type Change, changeBetween, proportion } from "./proportion.ts";
import { query } from "./query.ts";

export interface Rate {
  calls: number;
  /** Calls that hold at least one mistake. */
  mistaken: number;
}

export interface DayRate extends Rate {
  day: number;
}

export interface MistakeRate extends Rate {
  /** The dated days that have calls, in order. */
  days: DayRate[];
  undated: Rate;
  /** The dated calls in two halves; null when either is too small to compare. */
  trend: { since: number; before: Rate; after: Rate; change: Change } | null;
}

export function sumRates(rates: Rate[]): Rate {
  return rates.reduce(
    (sum, rate) => ({ calls: sum.calls + rate.calls, mistaken: sum.mistaken + rate.mistaken }),
    { calls: 0, mistaken: 0 },
  );
}

function trendOf(days: DayRate[]): MistakeRate["trend"] {
  const half = sumRates(days).calls / 2;
  let passed = 0;
  const middle = days.findIndex(({ calls }) => {
    passed += calls;
    return passed - calls / 2 >= half;
  });
  const since = days[middle]?.day;
  const before = sumRates(days.slice(0, middle));
  const after = sumRates(days.slice(middle));
  const change = changeBetween(
    proportion(before.mistaken, before.calls),
    proportion(after.mistaken, after.calls),
  );
  return since === undefined || change === "too little data" ? null : { since, before, after, change };
}

export const mistakeRate = query(async (db, filter: Filter): Promise<MistakeRate> => {
  const rows = await db.rows<DayRate>(sql`
    SELECT day, sum(calls) AS calls, sum(mistaken) AS mistaken
    FROM ${usageRows(filter)} GROUP BY 1 ORDER BY 1`);
  const days = rows.filter((row) => row.day >= 0);
  return {
    ...sumRates(rows),
    days,
    undated: sumRates(rows.filter((row) => row.day === UNDATED)),
    trend: trendOf(days),
  };
});
