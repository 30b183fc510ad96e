import { allOf, sql } from "../db/sql.ts";
import { originCondition, parseFilter, timeCondition, toolCondition } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface FailureRow {
  id: string;
  tool: string;
  signature: string;
  count: number;
  sessions: number;
  lastSeen: Date | null;
  /** The latest stored call that failed so. */
  callId: number;
  sessionId: string;
}

/** Groups of ordinary failures. */
export const failureList = query((db, input: ListInput): Promise<Listing<FailureRow>> => {
  const filter = parseFilter(input.params);
  return listPage(db, input, {
    select: sql`
      SELECT g.id, t.name AS tool, g.signature, f.count, f.sessions, f."lastSeen", f."callId",
        (SELECT session_id FROM failures WHERE call_id = f."callId") AS "sessionId"
      FROM (
        SELECT group_id, count(*) AS count, count(DISTINCT session_id) AS sessions, max(time) AS "lastSeen",
          max(call_id) AS "callId"
        FROM failures f WHERE ${allOf(originCondition(filter, "f"), timeCondition(filter, "f.time"))} GROUP BY 1
      ) f JOIN failure_groups g ON g.id = f.group_id JOIN tools t ON t.id = g.tool_id
      WHERE NOT g.promoted AND ${toolCondition(filter, "g")}`,
    sorts: { tool: "tool", count: "count, sessions", sessions: "sessions, count", lastSeen: `"lastSeen"` },
    defaultSort: "-sessions",
    search: ["tool", "signature"],
  });
});
