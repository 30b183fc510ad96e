import { allOf, type Sql, sql } from "../db/sql.ts";
import { type Filter, originCondition, parseFilter, timeCondition, toolCondition } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface FailureCost {
  count: number;
  tokens: number;
  estimated: boolean;
}

export interface FailureRow extends FailureCost {
  id: string;
  tool: string;
  signature: string;
  sessions: number;
  lastSeen: Date | null;
}

/** The filter's ordinary failures `f`, each with its group `g` and tool `t`. */
export const failuresUnder = (filter: Filter): Sql => sql`
  failures f JOIN failure_groups g ON g.id = f.group_id JOIN tools t ON t.id = g.tool_id
  WHERE NOT g.promoted AND ${allOf(toolCondition(filter, "g"), originCondition(filter, "f"), timeCondition(filter, "f.time"))}`;

const COST = sql`count(*) AS count, sum(f.tokens) AS tokens, bool_or(f.estimated) AS estimated`;

/** Ordinary failures, by tool and cause. */
export const failureList = query(
  (db, input: ListInput): Promise<Listing<FailureRow>> =>
    listPage(db, input, {
      select: sql`
        SELECT g.id, t.name AS tool, g.signature, ${COST}, count(DISTINCT f.session_id) AS sessions, max(f.time) AS "lastSeen"
        FROM ${failuresUnder(parseFilter(input.params))} GROUP BY g.id, t.name`,
      sorts: {
        tool: "tool",
        count: "count, sessions",
        tokens: "tokens",
        sessions: "sessions, count",
        lastSeen: `"lastSeen"`,
      },
      defaultSort: "-tokens",
      search: ["tool", "signature"],
      totals: ["count", "tokens"],
    }),
);

type Cause = FailureCost & Pick<FailureRow, "id" | "tool" | "signature">;

/** Every cause, the costliest first. Counting no sessions spares it a sort of all failures. */
export const failureCosts = query(
  (db, filter: Filter): Promise<Cause[]> =>
    db.rows(sql`
      SELECT g.id, t.name AS tool, g.signature, ${COST} FROM ${failuresUnder(filter)}
      GROUP BY g.id, t.name ORDER BY tokens DESC, g.id`),
);
