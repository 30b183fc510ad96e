import { allOf, type Sql, sql } from "../db/sql.ts";
import { dayOf, type Filter, originCondition, param, parseFilter, toolCondition } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface SessionRow {
  id: string;
  name: string;
  harness: string;
  model: string;
  project: string;
  startedAt: Date | null;
  durationMs: number | null;
  calls: number;
  mistakes: number;
}

export const SESSION_ROWS = sql`
  SELECT id, name, harness, model, project, started_at AS "startedAt", call_count AS calls, mistake_count AS mistakes,
    date_part('epoch', ended_at - started_at) * 1000 AS "durationMs"
  FROM sessions s`;

function sessionCondition(filter: Filter): Sql {
  const { tool, days } = filter;
  return allOf(
    originCondition(filter, "s"),
    tool && sql`s.id IN (SELECT session_id FROM session_tools st WHERE ${toolCondition(filter, "st")})`,
    days && sql`${dayOf("s.started_at")} <= ${days.to} AND ${dayOf("s.ended_at")} >= ${days.from}`,
  );
}

export const sessionList = query((db, input: ListInput): Promise<Listing<SessionRow>> => {
  const harness = param(input.params, "harness");
  return listPage(db, input, {
    select: sql`${SESSION_ROWS} WHERE ${allOf(sessionCondition(parseFilter(input.params)), harness && sql`harness = ${harness}`)}`,
    sorts: {
      name: "name",
      harness: "harness",
      model: "model",
      project: "project",
      calls: "calls",
      mistakes: "mistakes, calls",
      duration: `"durationMs"`,
      started: `"startedAt"`,
    },
    defaultSort: "-mistakes",
    search: ["name", "harness", "model", "project"],
  });
});
