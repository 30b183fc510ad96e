import type { Db } from "../db/db.ts";
import { type Sql, sql } from "../db/sql.ts";
import { TOTALS, type Totals } from "../services/patterns/totals.ts";
import { cutsPatterns, type Filter, toolCondition } from "./filter.ts";
import { mistakeCondition } from "./narrowing.ts";

/** The `Totals` that are stored on pattern `p`. */
export const STORED_TOTALS = sql`LATERAL (SELECT p.count, p.sessions, p.retries, p.wasted, p.tokens,
  p.duration_ms AS "durationMs", p.estimated, p.first_seen AS "firstSeen", p.last_seen AS "lastSeen")`;

/**
 * For a FROM clause: patterns `p`, and their `Totals` `f` within the filter. Where nothing cuts across
 * patterns these are the stored totals, and no mistake is read.
 */
export function patternFigures(filter: Filter): Sql {
  return cutsPatterns(filter)
    ? sql`(patterns p JOIN (
        SELECT pattern_id, ${TOTALS} FROM mistakes m WHERE ${mistakeCondition(filter)} GROUP BY 1) f ON f.pattern_id = p.id)`
    : sql`(patterns p JOIN ${STORED_TOTALS} f
        ON (p.count > 0 OR p.written) AND p.merged_into_id IS NULL AND ${toolCondition(filter, "p")})`;
}

/** Of the filter's mistakes `m` that meet a condition. */
export async function totalsOf(db: Db, filter: Filter, where: Sql): Promise<Totals> {
  const [totals] = await db.rows<Totals>(
    sql`SELECT ${TOTALS} FROM mistakes m WHERE ${where} AND ${mistakeCondition(filter)}`,
  );
  if (!totals) throw new Error("An aggregate gave no row.");
  return totals;
}
