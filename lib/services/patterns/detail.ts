import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { type PatternName, patternTitle } from "../../diagnose/title.ts";

// Nearly all meet the CASE. Without it the planner takes them to be few, and sorts them all instead of reading the last.
const LATEST = sql`FROM mistakes own
  WHERE own.pattern_id = coalesce(p.merged_into_id, p.id)
    AND CASE WHEN own.origin_id = p.id AND own.kind = p.kind THEN own.detail IS NOT NULL END
  ORDER BY own.time DESC, own.call_id DESC LIMIT 1`;

/** The columns that a title needs beyond the row of the pattern `p`, from the latest of its own mistakes. */
export const PATTERN_DETAIL = sql`
  (SELECT own.detail -> 'fingerprint' ->> 'detail' ${LATEST}) AS detail,
  (SELECT json_build_object('expected', own.detail -> 'expected', 'suggestion', own.detail -> 'suggestion',
    'allowed', CASE WHEN p.kind = 'invalid_value' THEN own.detail -> 'allowed' END) ${LATEST}) AS told`;

export async function patternTitles(db: Db, ids: string[]): Promise<Map<string, string>> {
  const rows = await db.rows<PatternName & { id: string }>(sql`
    SELECT p.id, t.name AS tool, p.kind, p.token, p.command, nullif(p.param, '') AS param, p.replacement, p.wrong,
      ${PATTERN_DETAIL}
    FROM patterns p JOIN tools t ON t.id = p.tool_id WHERE p.id = ANY(${ids})`);
  return new Map(rows.map((row) => [row.id, patternTitle(row)]));
}
