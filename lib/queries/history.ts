import type { JsonObject } from "../calls/json.ts";
import { sql } from "../db/sql.ts";
import type { Audit } from "../generated/prisma/client.ts";
import { query } from "./query.ts";

export interface HistoryEntry extends Pick<Audit, "time" | "actor" | "subject"> {
  key: string;
  /** `comment`, or an audit action such as `rule.approve`. */
  action: string;
  /** Where the subject is a rule. */
  summary: string | null;
  detail: JsonObject;
}

const SHOWN = 200;

/** Who did what to these patterns and rules, with the comments on them, oldest first. */
export const history = query(async (db, subjects: string[]): Promise<HistoryEntry[]> => {
  const rows = await db.rows<HistoryEntry>(sql`
    SELECT * FROM (
      SELECT 'a' || a.id AS key, a.id, time, actor, action, subject, r.summary, detail
      FROM audit a LEFT JOIN rules r ON r.id = a.subject WHERE subject = ANY(${subjects}) AND action <> 'pattern.comment'
      UNION ALL
      SELECT 'c' || id, id, created_at, author, 'comment', pattern_id, NULL, jsonb_build_object('body', body)
      FROM comments WHERE pattern_id = ANY(${subjects})) entries
    ORDER BY time DESC, id DESC LIMIT ${SHOWN}`);
  return rows.reverse();
});
