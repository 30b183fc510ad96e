import { allOf, type Sql, sql } from "../db/sql.ts";
import { cutsPatterns, eventCondition, type Filter, toolCondition } from "./filter.ts";

/**
 * Each pattern's totals within the filter, and any further conditions on its mistakes `m`. Where
 * nothing cuts across patterns these are the stored totals, and no mistake is read.
 */
export function patternFigures(filter: Filter, ...conditions: Sql[]): Sql {
  if (!cutsPatterns(filter) && conditions.length === 0) {
    return sql`(
      SELECT id, count, sessions, retries, tokens, duration_ms, estimated, first_seen, last_seen
      FROM patterns p WHERE (count > 0 OR written) AND ${toolCondition(filter, "p")})`;
  }
  return sql`(
    SELECT pattern_id AS id, count(*) AS count, count(DISTINCT session_id) AS sessions,
      round(sum(retries::numeric))::int AS retries, sum(tokens) AS tokens, sum(duration_ms) AS duration_ms,
      bool_or(estimated) AS estimated, min(time) AS first_seen, max(time) AS last_seen
    FROM mistakes m WHERE ${allOf(eventCondition(filter, "m"), ...conditions)} GROUP BY 1)`;
}
