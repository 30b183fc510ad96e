import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { type Results, resultsOf } from "../../rules/trim/results.ts";
import { loadCalls } from "../calls/rows.ts";
import { loadDirectory, type ToolRef } from "../tools/directory.ts";

const MAX_SESSIONS = 300;

/** What a server's large results were made of, in the latest sessions that had any. */
export async function loadResults(db: Db, tool: ToolRef): Promise<Results[]> {
  const calls = await loadCalls(
    db,
    sql`c.session_id IN (
      SELECT u.session_id FROM session_tools u JOIN tools t ON t.id = u.tool_id JOIN sessions own ON own.id = u.session_id
      WHERE u.tool_id = ${tool.id} AND t.form = 'json' AND u.large
      ORDER BY own.ended_at DESC NULLS LAST, own.id LIMIT ${MAX_SESSIONS})`,
  );
  const directory = calls.length > 0 ? await loadDirectory(db) : null;
  return resultsOf(
    calls,
    ({ server, project }) => server !== null && directory?.(server, project ?? "").id === tool.id,
  );
}
