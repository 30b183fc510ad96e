import type { Db } from "../../db/db.ts";
import { arrayOf, type Columns, given, insertRows, type Sql, sql } from "../../db/sql.ts";
import { spentOn } from "../../diagnose/retries/costs.ts";
import { DIAGNOSIS_VERSION } from "../../diagnose/session.ts";
import { saveHits } from "../decisions/hits.ts";
import { deleteMistakes, tallyMistakes } from "../patterns/tally.ts";
import { noteFolders } from "../projects/folders.ts";
import { ensureTools, markToolsStale } from "../tools/directory.ts";
import { assignPatterns } from "./assign-patterns.ts";
import type { Findings, Place } from "./findings.ts";
import { failureGroupId } from "./knowledge.ts";
import { replaceUsage, type Usage } from "./usage.ts";
import { deleteWorkingCalls, saveWorkingCalls } from "./working-calls.ts";

const PLACE: Columns<Place> = {
  call_id: ["int", (row) => row.call.rowId],
  session_id: ["text", (row) => row.call.sessionId],
  time: ["timestamptz", (row) => row.call.time],
  project: ["text", (row) => row.project],
  model: ["text", (row) => row.model],
};

/** The rows that these findings replace: those of a whole session, or of the calls of its tail, and the `others`. */
function replaced(sessions: Findings[], unexpired: Sql, others: Place[]): Sql {
  const whole = sessions.flatMap(({ id, past }) => (past ? [] : id));
  const tails = sessions.flatMap(({ callIds, past }) => (past ? callIds : []));
  // A call that moved here may still have its rows under its former session.
  const calls = arrayOf("int", [...tails, ...others.map(({ call }) => call.rowId)]);
  return sql`(session_id = ANY(${whole}) AND ${unexpired}) OR call_id = ANY(${calls})`;
}

/** Gives the tools of the mistakes, old and new, and of their patterns, which differ after a change of names. */
async function saveMistakes(db: Db, sessions: Findings[]): Promise<string[]> {
  const mistakes = await assignPatterns(
    db,
    sessions.flatMap((session) => session.mistakes),
  );
  const before = await deleteMistakes(db, replaced(sessions, sql`detail IS NOT NULL`, mistakes));
  if (mistakes.length === 0) return before;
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
      outline: ["text", (row) => row.outline],
      call_key: ["text", (row) => row.call.key],
    }),
  );
  const callIds = arrayOf(
    "int",
    mistakes.map(({ call }) => call.rowId),
  );
  return [...before, ...(await tallyMistakes(db, sql`call_id = ANY(${callIds})`))];
}

async function saveFailures(db: Db, sessions: Findings[]): Promise<void> {
  const failures = sessions
    .flatMap((session) => session.failures)
    .map((failure) => ({ groupId: failureGroupId(failure.toolId, failure.signature), ...failure }));
  const unexpired = sql`NOT (SELECT expired FROM calls WHERE id = call_id)`;
  await db.run(sql`DELETE FROM failures WHERE ${replaced(sessions, unexpired, failures)}`);
  const groups = insertRows("failure_groups", failures, {
    id: ["text", (row) => row.groupId],
    tool_id: ["text", (row) => row.toolId],
    signature: ["text", (row) => row.signature],
  });
  await db.run(sql`${groups} ON CONFLICT DO NOTHING`);
  await db.run(
    insertRows("failures", failures, {
      ...PLACE,
      group_id: ["text", (row) => row.groupId],
      tokens: ["float8", (row) => spentOn(row.call).tokens],
      estimated: ["bool", (row) => row.call.tokens === null],
    }),
  );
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
      large: ["bool", (use) => use.large],
    }),
  );
  const whole = sessions.flatMap(({ id, past }) => (past ? [] : id));
  if (whole.length > 0) await deleteWorkingCalls(db, sql`session_id = ANY(${whole})`);
  for (const { id, past } of sessions)
    if (past) await deleteWorkingCalls(db, sql`session_id = ${id} AND call_id >= ${past.from}`);
  await saveWorkingCalls(
    db,
    sessions.flatMap(({ working }) => working),
  );
  return [...before, ...uses].map((tool) => tool.id);
}

async function saveSessions(db: Db, sessions: Findings[], ids: string[]): Promise<void> {
  await db.run(sql`
    UPDATE sessions s SET stale_since = NULL, diagnosis_version = ${DIAGNOSIS_VERSION}, usage = given.usage,
      harness = coalesce(nullif(given.harness, ''), s.harness), model = coalesce(nullif(given.model, ''), s.model),
      project = coalesce(nullif(given.project, ''), s.project),
      (call_count, started_at, ended_at) = (SELECT given.calls + count(*), least(given.started_at, min(time)), max(time)
        FROM calls WHERE session_id = s.id AND id >= given.first),
      head = CASE WHEN s.expired_usage::text = '[]' THEN given.head END,
      mistaken_count = given.mistaken
        + (SELECT coalesce(sum(mistaken), 0) FROM json_to_recordset(s.expired_usage) AS expired(mistaken int)),
      mistake_count = coalesce(given.mistakes, (SELECT count(*) FROM mistakes WHERE session_id = s.id))
    FROM ${given(sessions, {
      id: ["text", (session) => session.id],
      harness: ["text", (session) => session.harness],
      model: ["text", (session) => session.model],
      project: ["text", (session) => session.project],
      usage: ["json", (session) => session.usage],
      head: ["json", ({ head }) => head ?? undefined],
      first: ["int", ({ past }) => past?.from ?? 0],
      calls: ["int", ({ past }) => past?.calls ?? 0],
      started_at: ["timestamptz", ({ past }) => past?.startedAt ?? null],
      mistakes: ["int", ({ past, mistakes }) => past && past.mistakes + mistakes.length],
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
  const mistaken = await saveMistakes(db, sessions);
  await saveFailures(db, sessions);
  const handled = sessions.flatMap((session) => session.handled);
  if (handled.length > 0) await db.run(sql`DELETE FROM hits WHERE call_id = ANY(${handled})`);
  await saveHits(
    db,
    sessions.flatMap((session) => session.hits),
  );
  await saveSessions(db, sessions, ids);
  await noteFolders(db, sessions);
  const affected = await db.rows<{ id: string }>(sql`
    SELECT id FROM tools t WHERE id = ANY(${[...new Set(used)]})
      AND (EXISTS (SELECT FROM patterns WHERE tool_id = t.id) OR EXISTS (SELECT FROM rules WHERE tool_id = t.id)
        OR (t.form = 'json' AND EXISTS (SELECT FROM session_tools WHERE session_id = ANY(${ids}) AND tool_id = t.id AND large)))`);
  await markToolsStale(db, [...mistaken, ...affected.map((tool) => tool.id)], since);
}
