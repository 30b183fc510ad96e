import { allOf, type Sql, sql } from "../db/sql.ts";
import { cutsPatterns, eventCondition, type Filter, toolCondition } from "./filter.ts";

/**
 * For a FROM clause: patterns `p`, and their totals `f` within the filter and any further conditions on their
 * mistakes `m`. Where nothing cuts across patterns these are the stored totals, and no mistake is read.
 */
export function patternFigures(filter: Filter, ...conditions: Sql[]): Sql {
  if (!cutsPatterns(filter) && conditions.length === 0) {
    return sql`(patterns p JOIN LATERAL (
        SELECT p.count, p.sessions, p.retries, p.tokens, p.duration_ms, p.estimated, p.first_seen, p.last_seen) f
      ON (p.count > 0 OR p.written) AND ${toolCondition(filter, "p")})`;
  }
  return sql`(patterns p JOIN (
    SELECT pattern_id, count(*) AS count, count(DISTINCT session_id) AS sessions,
      round(sum(retries::numeric))::int AS retries, sum(tokens) AS tokens, sum(duration_ms) AS duration_ms,
      bool_or(estimated) AS estimated, min(time) AS first_seen, max(time) AS last_seen
    FROM mistakes m WHERE ${allOf(eventCondition(filter, "m"), ...conditions)} GROUP BY 1) f ON f.pattern_id = p.id)`;
}
