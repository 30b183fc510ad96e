import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { groupBy } from "../../memo.ts";
import { recent } from "../../rules/recent.ts";
import { type LargeResult, largeResults, type Results, resultsOf } from "../../rules/trim/results.ts";
import { loadCalls } from "../calls/rows.ts";
import { loadDirectory, type ToolRef } from "../tools/directory.ts";

const MAX_SESSIONS = 300;

/** For each tool, the sessions that were read last, by their versions. */
const lastRead = recent<{ sessions: Map<string, LargeResult[]> }>(4);

/** What a server's large results were made of, in the latest sessions that had any. It reads those that have changed. */
export async function loadResults(db: Db, tool: ToolRef): Promise<Results[]> {
  // Whatever changes a call marks its session, and `xmin` is the transaction that last did.
  const sessions = await db.rows<{ id: string; version: string }>(sql`
    SELECT s.id, concat_ws(' ', s.id, s.xmin::text, s.received_at) AS version
    FROM session_tools u JOIN sessions s ON s.id = u.session_id
    WHERE u.tool_id = ${tool.id} AND u.large AND (SELECT form FROM tools WHERE id = ${tool.id}) = 'json'
    ORDER BY s.ended_at DESC NULLS LAST, s.id LIMIT ${MAX_SESSIONS}`);
  if (sessions.length === 0) return [];
  const last = lastRead(tool.id, () => ({ sessions: new Map() }));
  const known = last.sessions;
  const changed = sessions.flatMap(({ id, version }) => (known.has(version) ? [] : id));
  const calls = groupBy(
    await loadCalls(db, sql`c.session_id = ANY(${changed})`),
    ({ sessionId }) => sessionId,
  );
  const directory = await loadDirectory(db);
  const read = (id: string): LargeResult[] =>
    largeResults(
      calls.get(id) ?? [],
      ({ server, project }) => server !== null && directory(server, project ?? "").id === tool.id,
    );
  last.sessions = new Map(sessions.map(({ id, version }) => [version, known.get(version) ?? read(id)]));
  return resultsOf([...last.sessions.values()].flat());
}
