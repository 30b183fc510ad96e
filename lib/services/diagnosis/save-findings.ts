import type { Db } from "../../db/db.ts";
import { type Columns, given, insertRows, sql } from "../../db/sql.ts";
import { DIAGNOSIS_VERSION } from "../../diagnose/session.ts";
import { saveHits } from "../decisions/hits.ts";
import { ensureTools, markToolsStale } from "../tools/directory.ts";
import { assignPatterns } from "./assign-patterns.ts";
import type { Findings, Place } from "./findings.ts";
import { failureGroupId } from "./knowledge.ts";
import { replaceUsage, type Usage } from "./usage.ts";

const PLACE: Columns<Place> = {
  call_id: ["int", (row) => row.call.rowId],
  session_id: ["text", (row) => row.call.sessionId],
  time: ["timestamptz", (row) => row.call.time],
  project: ["text", (row) => row.project],
  model: ["text", (row) => row.model],
};

/** Gives the tools of the mistakes, old and new, and of their patterns, which differ after a change of names. */
async function saveMistakes(db: Db, sessions: Findings[], ids: string[]): Promise<string[]> {
  const mistakes = await assignPatterns(
    db,
    sessions.flatMap((session) => session.mistakes),
  );
  // By call too, since a call that moved here may still have its mistakes under its former session.
  const replaced = await db.rows<{ toolId: string; patternId: string }>(sql`
    DELETE FROM mistakes WHERE (session_id = ANY(${ids}) AND detail IS NOT NULL)
      OR call_id = ANY(${mistakes.map((mistake) => mistake.call.rowId)}) RETURNING tool_id AS "toolId", pattern_id AS "patternId"`);
  await db.run(
    insertRows("mistakes", mistakes, {
      ...PLACE,
      ordinal: ["int", (row) => row.ordinal],
      tool_id: ["text", (row) => row.toolId],
      pattern_id: ["text", (row) => row.patternId],
      origin_id: ["text", (row) => row.originId],
      kind: ["text", (row) => row.detail.kind],
      token: ["text", (row) => row.detail.token],
      param: ["text", (row) => row.detail.fingerprint.param],
      command: ["text", (row) => row.detail.fingerprint.command],
      category: ["text", (row) => row.detail.category],
      harness: ["text", (row) => row.call.harness],
      release: ["int", (row) => row.call.release],
      era: ["int", (row) => row.era],
      answered: ["bool", (row) => row.answered],
      caused_by: ["text", (row) => row.causedBy],
      silent: ["bool", (row) => row.detail.silent],
      fix_call_id: ["int", (row) => row.fixCallId],
      chain: ["int[]", (row) => row.chain],
      retries: ["float8", (row) => row.detail.cost.retries],
      wasted: ["int", (row) => row.detail.cost.wasted],
      tokens: ["float8", (row) => row.detail.cost.tokens],
      duration_ms: ["float8", (row) => row.detail.cost.durationMs],
      estimated: ["bool", (row) => row.detail.cost.estimated],
      detail: ["json", (row) => row.detail],
    }),
  );
  const touched = [...replaced, ...mistakes];
  const owners = await db.rows<{ toolId: string }>(sql`
    SELECT DISTINCT tool_id AS "toolId" FROM patterns WHERE id = ANY(${[...new Set(touched.map((row) => row.patternId))]})`);
  return [...new Set([...touched, ...owners].map((row) => row.toolId))];
}

async function saveFailures(db: Db, sessions: Findings[], ids: string[]): Promise<void> {
  const failures = sessions
    .flatMap((session) => session.failures)
    .map((failure) => ({ groupId: failureGroupId(failure.toolId, failure.signature), ...failure }));
  await db.run(sql`
    DELETE FROM failures f WHERE f.call_id = ANY(${failures.map((failure) => failure.call.rowId)})
      OR (f.session_id = ANY(${ids}) AND NOT (SELECT expired FROM calls WHERE id = f.call_id))`);
  const groups = insertRows("failure_groups", failures, {
    id: ["text", (row) => row.groupId],
    tool_id: ["text", (row) => row.toolId],
    signature: ["text", (row) => row.signature],
  });
  await db.run(sql`${groups} ON CONFLICT DO NOTHING`);
  await db.run(insertRows("failures", failures, { ...PLACE, group_id: ["text", (row) => row.groupId] }));
}

/** Gives the tools that the sessions used, before or now. */
async function saveToolUses(db: Db, sessions: Findings[], ids: string[]): Promise<string[]> {
  const uses = sessions.flatMap(({ id, tools }) =>
    [...tools.values()].map((use) => ({ sessionId: id, ...use })),
  );
  const before = await db.rows<{ id: string }>(
    sql`DELETE FROM session_tools WHERE session_id = ANY(${ids}) RETURNING tool_id AS id`,
  );
  await ensureTools(db, [...new Map(uses.map((use) => [use.id, use])).values()]);
  await db.run(
    insertRows("session_tools", uses, {
      session_id: ["text", (use) => use.sessionId],
      tool_id: ["text", (use) => use.id],
      troubled: ["bool", (use) => use.troubled],
      working: ["json", (use) => [...use.working.values()]],
    }),
  );
  return [...before, ...uses].map((tool) => tool.id);
}

async function saveSessions(db: Db, sessions: Findings[], ids: string[]): Promise<void> {
  await db.run(sql`
    UPDATE sessions s SET stale_since = NULL, diagnosis_version = ${DIAGNOSIS_VERSION}, usage = given.usage,
      harness = coalesce(nullif(given.harness, ''), s.harness), model = coalesce(nullif(given.model, ''), s.model),
      project = coalesce(nullif(given.project, ''), s.project),
      (call_count, started_at, ended_at) = (SELECT count(*), min(time), max(time) FROM calls WHERE session_id = s.id),
      mistaken_count = given.mistaken
        + (SELECT coalesce(sum(mistaken), 0) FROM json_to_recordset(s.expired_usage) AS expired(mistaken int)),
      mistake_count = (SELECT count(*) FROM mistakes WHERE session_id = s.id)
    FROM ${given(sessions, {
      id: ["text", (session) => session.id],
      harness: ["text", (session) => session.harness],
      model: ["text", (session) => session.model],
      project: ["text", (session) => session.project],
      usage: ["json", (session) => session.usage],
      mistaken: ["int", (session) => session.usage.reduce((sum, { mistaken }) => sum + mistaken, 0)],
    })} WHERE s.id = given.id`);
  const gone = await db.rows<{ usage: Usage[] }>(
    sql`DELETE FROM sessions WHERE id = ANY(${ids}) AND call_count = 0 RETURNING expired_usage AS usage`,
  );
  await replaceUsage(
    db,
    gone.flatMap(({ usage }) => usage),
    [],
  );
}

/** Replaces what was known of these sessions. `since` is how long the oldest has waited. */
export async function saveFindings(db: Db, sessions: Findings[], since: Date): Promise<void> {
  const ids = sessions.map((session) => session.id);
  const used = await saveToolUses(db, sessions, ids);
  const mistaken = await saveMistakes(db, sessions, ids);
  await saveFailures(db, sessions, ids);
  const handled = sessions.flatMap((session) => session.handled);
  if (handled.length > 0) await db.run(sql`DELETE FROM hits WHERE call_id = ANY(${handled})`);
  await saveHits(
    db,
    sessions.flatMap((session) => session.hits),
  );
  await saveSessions(db, sessions, ids);
  const affected = await db.rows<{ id: string }>(sql`
    SELECT id FROM tools t WHERE id = ANY(${[...new Set(used)]})
      AND (EXISTS (SELECT FROM patterns WHERE tool_id = t.id) OR EXISTS (SELECT FROM rules WHERE tool_id = t.id)
        OR (t.form = 'json' AND EXISTS (SELECT FROM calls WHERE session_id = ANY(${ids}) AND fields IS NOT NULL)))`);
  await markToolsStale(db, [...mistaken, ...affected.map((tool) => tool.id)], since);
}
