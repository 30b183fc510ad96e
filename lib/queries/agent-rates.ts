import { sql, trusted } from "../db/sql.ts";
import { type Filter, usageRows } from "./filter.ts";
import type { Rate } from "./mistake-rate.ts";
import { query } from "./query.ts";

export interface AgentRate extends Rate {
  /** "" where the log does not say. */
  name: string;
}

/** The mistake rate of each model or harness, the busiest first. */
export const agentRates = query(
  (db, filter: Filter, by: "model" | "harness"): Promise<AgentRate[]> =>
    db.rows(sql`
      SELECT ${trusted(by)} AS name, sum(calls) AS calls, sum(mistaken) AS mistaken
      FROM ${usageRows(filter)}
      GROUP BY 1 HAVING sum(calls) > 0 ORDER BY 2 DESC, 1`),
);
