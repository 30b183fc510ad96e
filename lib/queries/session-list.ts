import { allOf, type Sql, sql, trusted } from "../db/sql.ts";
import type { Session } from "../generated/prisma/client.ts";
import {
  cutsPatterns,
  dayOf,
  type Filter,
  originCondition,
  param,
  projectCondition,
  type SearchParams,
  timeCondition,
  UNDATED,
  usageCondition,
} from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { agentCondition, mistakeCondition, parseNarrowed, singledOut } from "./narrowing.ts";
import { query } from "./query.ts";

export interface SessionRow
  extends Pick<Session, "id" | "name" | "harness" | "model" | "project" | "startedAt"> {
  folder: string;
  durationMs: number | null;
  calls: number;
  mistaken: number;
  mistakes: number;
  /** Tokens of output. Only under `?command=`. */
  output: number | null;
}

/** For each session `s`, the `calls` and `mistaken` calls `c` that the filter takes, from what it added to the rollups. */
function usedCalls(filter: Filter): Sql {
  const { tool, days, narrowing: { command } = {} } = filter;
  // These only spare reading the usage of sessions that cannot match.
  const likely = allOf(
    projectCondition(filter, "s"),
    tool &&
      sql`strpos(s.usage::text || s.expired_usage::text, (SELECT id FROM tools WHERE name = ${tool})) > 0`,
    days &&
      days.to !== UNDATED &&
      sql`${dayOf("s.started_at")} <= ${days.to} AND ${dayOf("s.ended_at")} >= ${days.from}`,
  );
  return sql`JOIN LATERAL (
    SELECT sum(${trusted(tool && !command ? "invoked" : "calls")}) AS calls, sum(mistaken) AS mistaken,
      ${trusted(command ? 'sum("outputTokens")' : "NULL::int")} AS output
    FROM (
      SELECT day, "toolId" AS tool_id, command, project, model, harness, coalesce(era, 0) AS era, calls, invoked,
        mistaken, "outputTokens"
      FROM unnest(ARRAY[s.usage, s.expired_usage]) usage, json_to_recordset(usage) AS entry(
        day int, "toolId" text, command text, project text, model text, harness text, era int, calls int, invoked int,
        mistaken int, "outputTokens" float8)) u
    WHERE ${allOf(usageCondition(filter, "u"), agentCondition(filter), command && sql`u.command = trim(${command})`)}
  ) c ON ${likely} AND c.calls > 0`;
}

/** For calls `c`. A trial's have no hits, and a transcript's may have no decision. */
export const REFUSED = sql`EXISTS (SELECT FROM hits WHERE call_id = c.id AND effect = 'rejected')
  OR EXISTS (SELECT FROM decisions WHERE call_id = c.id AND outcome = 'reject')`;

/** As `usedCalls`, for calls that are named one by one. */
function namedCalls(filter: Filter, ids: Sql): Sql {
  return sql`JOIN (
    SELECT session_id, count(*) AS calls, count(*) FILTER (WHERE id IN (SELECT call_id FROM mistakes)
      OR ${REFUSED}) AS mistaken, NULL::int AS output
    FROM (
      SELECT c.id, c.session_id, c.time, s.project, coalesce(c.model, s.model) AS model
      FROM calls c JOIN sessions s ON s.id = c.session_id WHERE c.id IN (${ids})) c
    WHERE ${allOf(originCondition(filter, "c"), timeCondition(filter, "c.time"))} GROUP BY 1) c ON c.session_id = s.id`;
}

const FACTS = sql`s.id, s.name, s.harness, s.model, s.project AS folder, s.started_at AS "startedAt",
  coalesce((SELECT project FROM folders WHERE name = s.project), s.project) AS project,
  date_part('epoch', s.ended_at - s.started_at) * 1000 AS "durationMs"`;

/** `SessionRow`s, each with the figures of those of its calls that the filter takes. */
export function sessionRows(filter: Filter | null): Sql {
  if (!filter || !(filter.tool || cutsPatterns(filter)))
    return sql`SELECT ${FACTS}, call_count AS calls, mistaken_count AS mistaken, mistake_count AS mistakes,
      NULL::int AS output FROM sessions s`;
  const ids = singledOut(filter);
  return sql`SELECT ${FACTS}, c.calls, c.mistaken, c.output, coalesce(m.count, 0) AS mistakes
    FROM sessions s ${ids ? namedCalls(filter, ids) : usedCalls(filter)}
    LEFT JOIN (SELECT session_id, count(*) FROM mistakes m WHERE ${mistakeCondition(filter)} GROUP BY 1) m ON m.session_id = s.id`;
}

/** A call does not record its tools, so an import's calls cannot be told apart by tool. */
export const sessionFilter = (params: SearchParams): Filter =>
  parseNarrowed({ ...params, retries: undefined, tool: param(params, "import") ? undefined : params.tool });

export const sessionList = query((db, input: ListInput): Promise<Listing<SessionRow>> => {
  return listPage(db, input, {
    select: sessionRows(sessionFilter(input.params)),
    totals: ["calls", "mistaken", "mistakes", "output"],
    sorts: {
      mistaken: "mistaken, calls",
      output: "output",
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
    search: ["name", "harness", "model", "project", "folder"],
  });
});
