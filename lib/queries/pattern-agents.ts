import { sql, trusted } from "../db/sql.ts";
import { eventCondition, type Filter, usageCondition } from "./filter.ts";
import { query } from "./query.ts";

export interface AgentCount {
  /** "" where the log does not say. */
  name: string;
  mistakes: number;
  /** Its calls of the pattern's tool, so that a busy model does not look like a bad one. */
  calls: number;
}

/** Who makes a pattern's mistakes. */
export const patternAgents = query(
  (db, id: string, filter: Filter, by: "model" | "harness"): Promise<AgentCount[]> =>
    db.rows(sql`
      SELECT name, mistakes, (
        SELECT coalesce(sum(invoked), 0) FROM tool_usage u
        WHERE u.tool_id = made.tool_id AND u.${trusted(by)} = made.name AND ${usageCondition(filter, "u")}) AS calls
      FROM (
        SELECT ${trusted(by)} AS name, tool_id, count(*) AS mistakes FROM mistakes m
        WHERE pattern_id = ${id} AND ${eventCondition(filter, "m")} GROUP BY 1, 2) made
      ORDER BY mistakes DESC, name LIMIT 8`),
);
