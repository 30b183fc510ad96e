import { sql, trusted } from "../db/sql.ts";
import { type Filter, usageCondition } from "./filter.ts";
import { agentCondition, mistakeCondition } from "./narrowing.ts";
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
      SELECT name, mistakes, coalesce(calls, 0) AS calls
      FROM (
        SELECT ${trusted(by)} AS name, count(*) AS mistakes FROM mistakes m
        WHERE pattern_id = ${id} AND ${mistakeCondition(filter)} GROUP BY 1) made
      LEFT JOIN (
        SELECT ${trusted(by)} AS name, sum(invoked) AS calls FROM tool_usage u
        WHERE tool_id = (SELECT tool_id FROM patterns WHERE id = ${id}) AND ${usageCondition(filter, "u")}
          AND ${agentCondition(filter)} GROUP BY 1) used
      USING (name)
      ORDER BY mistakes DESC, name LIMIT 8`),
);
