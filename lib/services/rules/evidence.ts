import type { Call } from "../../calls/call.ts";
import { invocationsOf } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import { arrayOf, sql } from "../../db/sql.ts";
import type { MistakeEvidence, ToolEvidence, WorkingCall } from "../../rules/evidence.ts";
import { lineOf, renamed } from "../diagnosis/findings.ts";
import type { StoredMistake } from "../diagnosis/stored-mistake.ts";
import { loadContracts } from "../tools/contracts.ts";
import type { ToolRef } from "../tools/directory.ts";
import { loadResults } from "./results.ts";

// Few enough that a page which waits meanwhile does not notice.
const CALLS_PER_READ = 500;

type Written = Pick<Call, "key" | "commands" | "server" | "harness" | "name" | "input"> & { id: number };

export async function loadMistakes(db: Db, tool: ToolRef): Promise<MistakeEvidence[]> {
  const rows = await db.rows<{
    pattern: string;
    session: string;
    causedBy: string | null;
    detail: StoredMistake;
  }>(sql`
    SELECT pattern_id AS pattern, session_id AS session, caused_by AS "causedBy", detail FROM mistakes
    WHERE tool_id = ${tool.id} AND detail IS NOT NULL ORDER BY ordinal`);
  const mistakes = rows.map(({ detail, ...where }) => ({ ...detail, ...where }));
  return mistakes.sort((a, b) => (a.call < b.call ? -1 : Number(a.call > b.call)));
}

async function loadWorking(db: Db, tool: ToolRef): Promise<WorkingCall[]> {
  const uses = await db.rows<{ session: string; working: [number, number, number][] }>(
    sql`SELECT session_id AS session, working FROM session_tools WHERE tool_id = ${tool.id} ORDER BY session_id`,
  );
  const entries = uses.flatMap(({ session, working }) =>
    working.map((entry) => [...entry, session] as const),
  );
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
      const text = JSON.stringify(invocation);
      const working: WorkingCall = distinct.get(text) ?? {
        invocation,
        line: lineOf(found.call),
        call: found.call.key,
        count: 0,
        sessions: [],
      };
      working.count += count;
      working.sessions?.push(session);
      distinct.set(text, working);
    }
  }
  return [...distinct.values()];
}

/** Changes whenever a row of the tool's evidence is written or deleted: `xmin` is the transaction that wrote a row. */
async function evidenceStamp(db: Db, tool: ToolRef): Promise<string> {
  const version = sql`count(*) || '/' || coalesce(sum(xmin::text::bigint), 0)`;
  const rows = await db.rows(sql`SELECT
    (SELECT id FROM catalog) AS catalog,
    (SELECT contract_digest FROM tools WHERE id = ${tool.id}) AS contract,
    (SELECT ${version} FROM session_tools WHERE tool_id = ${tool.id}) AS working,
    (SELECT ${version} FROM mistakes WHERE tool_id = ${tool.id}) AS mistakes`);
  return JSON.stringify(rows);
}

// An architect works on a few tools at a time, and backtests at every keystroke.
const TOOLS_REMEMBERED = 4;
const remembered = new Map<string, { stamp: string; evidence: ToolEvidence }>();

/** Never modify it: it is shared, and backtests keep their indexes on it. */
export async function loadEvidence(db: Db, tool: ToolRef): Promise<ToolEvidence> {
  const stamp = await evidenceStamp(db, tool);
  const known = remembered.get(tool.id);
  const evidence =
    known?.stamp === stamp
      ? known.evidence
      : {
          tool: tool.name,
          contract: (await loadContracts(db)).get(tool.name) ?? null,
          mistakes: await loadMistakes(db, tool),
          working: await loadWorking(db, tool),
          results: await loadResults(db, tool),
        };
  remembered.delete(tool.id);
  remembered.set(tool.id, { stamp, evidence });
  for (const id of [...remembered.keys()].slice(0, -TOOLS_REMEMBERED)) remembered.delete(id);
  return evidence;
}
