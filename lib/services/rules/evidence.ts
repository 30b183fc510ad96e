import type { Call } from "../../calls/call.ts";
import { invocationsOf } from "../../calls/invocation.ts";
import { compareText } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { arrayOf, type Sql, sql } from "../../db/sql.ts";
import type { MistakeEvidence, ToolEvidence, WorkingCall } from "../../rules/evidence.ts";
import { needsEveryCall } from "../../rules/hidden-text.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { lineOf, renamed } from "../diagnosis/findings.ts";
import type { StoredMistake } from "../diagnosis/stored-mistake.ts";
import type { WorkingEntry } from "../diagnosis/working-calls.ts";
import { loadContracts } from "../tools/contracts.ts";
import type { ToolRef } from "../tools/directory.ts";
import { loadResults } from "./results.ts";

// Few enough that a page which waits meanwhile does not notice.
const CALLS_PER_READ = 500;
/** Up to this many mistakes of one outline are all read. Of more, a few are, and the last stands for the rest. */
const READ_WHOLE = 10;
const READ_OF_MORE = 3;

type Written = Pick<Call, "key" | "commands" | "server" | "harness" | "name" | "input"> & { id: number };

interface MistakeRow {
  pattern: string;
  session: string;
  causedBy: string | null;
  detail: StoredMistake;
}

const inOrder = (mistakes: MistakeEvidence[]): MistakeEvidence[] =>
  mistakes.sort((a, b) => compareText(a.call, b.call));

export async function loadMistakes(db: Db, tool: ToolRef): Promise<MistakeEvidence[]> {
  const rows = await db.rows<MistakeRow>(sql`
    SELECT pattern_id AS pattern, session_id AS session, caused_by AS "causedBy", detail FROM mistakes
    WHERE tool_id = ${tool.id} AND detail IS NOT NULL ORDER BY ordinal`);
  return inOrder(rows.map(({ detail, ...where }) => ({ ...detail, ...where })));
}

/** A few mistakes of each outline `o` that meets the condition. */
export async function sampleMistakes(db: Db, where: Sql): Promise<MistakeEvidence[]> {
  const rows = await db.rows<MistakeRow & Pick<MistakeEvidence, "others">>(sql`
    SELECT o.pattern_id AS pattern, m.session_id AS session, m.caused_by AS "causedBy", m.detail,
      CASE WHEN m.nth = ${READ_OF_MORE} AND o.count > ${READ_WHOLE} THEN json_build_object('count', o.count - m.nth,
        'retries', o.retries - m.retries, 'tokens', o.tokens - m.tokens, 'sessions', o.sessions) END AS others
    FROM mistake_outlines o, LATERAL (
      SELECT session_id, caused_by, detail, ordinal, row_number() OVER so_far AS nth,
        sum(retries) OVER so_far AS retries, sum(tokens) OVER so_far AS tokens
      FROM (SELECT * FROM mistakes WHERE outline = o.outline AND detail IS NOT NULL
        ORDER BY session_id, call_key LIMIT ${READ_WHOLE}) first
      WINDOW so_far AS (ORDER BY session_id, call_key)) m
    WHERE (${where}) AND (m.nth <= ${READ_OF_MORE} OR o.count <= ${READ_WHOLE}) ORDER BY m.ordinal`);
  return inOrder(
    rows.map(({ detail, others, ...where }) => ({ ...detail, ...where, ...(others && { others }) })),
  );
}

/** `which` selects a `session` and its `calls`. */
async function loadWorking(db: Db, tool: ToolRef, which: Sql): Promise<WorkingCall[]> {
  const uses = await db.rows<{ session: string; calls: WorkingEntry[] }>(which);
  const entries = uses.flatMap(({ session, calls }) => calls.map((entry) => [...entry, session] as const));
  const distinct = new Map<string, WorkingCall>();
  for (let start = 0; start < entries.length; start += CALLS_PER_READ) {
    const chunk = entries.slice(start, start + CALLS_PER_READ);
    const rows = await db.rows<Written>(sql`
      SELECT id, key, commands, server, harness, name, input FROM calls WHERE id = ANY(${arrayOf(
        "int",
        chunk.map(([id]) => id),
      )})`);
    const calls = new Map(rows.map((call) => [call.id, { call, invocations: invocationsOf(call) }]));
    for (const [id, index, count, session] of chunk) {
      const found = calls.get(id);
      const written = found?.invocations[index];
      if (!found || !written) continue;
      const invocation = renamed(written, tool.name);
      const line = lineOf(found.call);
      const text = JSON.stringify([invocation, line]);
      const working: WorkingCall = distinct.get(text) ?? {
        invocation,
        line,
        call: found.call.key,
        count: 0,
        sessions: [],
      };
      working.count += count;
      if (working.sessions?.at(-1) !== session) working.sessions?.push(session);
      distinct.set(text, working);
    }
  }
  return [...distinct.values()];
}

/** Changes whenever the tool's evidence does, since that rewrites a tally: `xmin` is the transaction that wrote a row. */
async function evidenceStamp(db: Db, tool: ToolRef): Promise<string> {
  const version = sql`count(*) || '/' || coalesce(sum(xmin::text::bigint), 0)`;
  const rows = await db.rows(sql`SELECT
    (SELECT id FROM catalog) AS catalog,
    (SELECT contract_digest FROM tools WHERE id = ${tool.id}) AS contract,
    (SELECT ${version} FROM working_outlines WHERE tool_id = ${tool.id}) AS working,
    (SELECT ${version} FROM mistake_outlines WHERE tool_id = ${tool.id}) AS mistakes`);
  return JSON.stringify(rows);
}

// An architect works on a few tools at a time, and backtests at every keystroke.
const TOOLS_REMEMBERED = 4;

type Calls = Pick<ToolEvidence, "mistakes" | "working">;

/** Never modify what it gives: it is shared, and backtests keep their indexes on it. */
function remembering(
  load: (db: Db, tool: ToolRef) => Promise<Calls>,
): (db: Db, tool: ToolRef) => Promise<ToolEvidence> {
  const remembered = new Map<string, { stamp: string; evidence: ToolEvidence }>();
  return async (db, tool) => {
    const stamp = await evidenceStamp(db, tool);
    const known = remembered.get(tool.id);
    const evidence =
      known?.stamp === stamp
        ? known.evidence
        : {
            tool: tool.name,
            contract: (await loadContracts(db)).get(tool.name) ?? null,
            ...(await load(db, tool)),
            results: await loadResults(db, tool),
          };
    remembered.delete(tool.id);
    remembered.set(tool.id, { stamp, evidence });
    for (const id of [...remembered.keys()].slice(0, -TOOLS_REMEMBERED)) remembered.delete(id);
    return evidence;
  };
}

/** Every call of the tool, which takes as long as there are calls. */
export const loadEvidence = remembering(async (db, tool) => ({
  mistakes: await loadMistakes(db, tool),
  working: await loadWorking(
    db,
    tool,
    sql`SELECT w.session_id AS session, w.calls FROM working_outlines o JOIN working_calls w USING (outline)
      WHERE o.tool_id = ${tool.id} ORDER BY w.session_id, w.call_key, w.ordinal`,
  ),
}));

const loadTallied = remembering(async (db, tool) => ({
  mistakes: await sampleMistakes(db, sql`o.tool_id = ${tool.id}`),
  working: await loadWorking(
    db,
    tool,
    sql`SELECT w.session_id AS session, json_build_array(json_build_array(w.call_id, w.ordinal, o.count)) AS calls
      FROM working_outlines o, LATERAL (SELECT * FROM working_calls WHERE outline = o.outline ORDER BY call_key LIMIT 1) w
      WHERE o.tool_id = ${tool.id} ORDER BY w.call_key, w.ordinal`,
  ),
}));

/** What it takes to judge these rules: a few calls of each outline with its tally, unless one of them needs every call. */
export async function evidenceFor(db: Db, tool: ToolRef, rules: RuleBody[]): Promise<ToolEvidence> {
  const tallied = await loadTallied(db, tool);
  return rules.some((rule) => needsEveryCall(rule, tallied)) ? loadEvidence(db, tool) : tallied;
}
