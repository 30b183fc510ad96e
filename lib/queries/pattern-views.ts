import type { Db } from "../db/db.ts";
import { type Sql, sql } from "../db/sql.ts";
import { type CatalogRow, catalogRows } from "./catalog-list.ts";
import { cutsPatterns, eventCondition, type Filter, type SearchParams } from "./filter.ts";
import { query } from "./query.ts";

/** A catalog row, with what people have made of it. */
export interface PatternView extends CatalogRow {
  form: string;
  assignee: string | null;
  snoozedUntil: Date | null;
  snoozedToCount: number | null;
  dismissReason: string | null;
  /** Its mistakes under no filter, which is what a snooze counts. */
  total: number;
}

const REVIEW = sql`t.form, p.assignee, p.snoozed_until AS "snoozedUntil", p.snoozed_to_count AS "snoozedToCount",
  p.dismiss_reason AS "dismissReason", p.count AS total`;

/** The `PatternView`s that the URL selects. `where` sees the patterns as `p`. */
export function patternViews(params: SearchParams, where: Sql): Sql {
  return sql`SELECT c.*, ${REVIEW} FROM (${catalogRows(params)}) c
    JOIN patterns p ON p.id = c.id JOIN tools t ON t.id = p.tool_id WHERE ${where}`;
}

type Stored = PatternView & { mergedIntoId: string | null };

/** Whatever became of them: merged, or with no evidence left. */
export function loadPatterns(db: Db, where: Sql): Promise<Stored[]> {
  return db.rows(sql`
    SELECT p.id, t.name AS tool, p.tool_id AS "toolId", p.kind, p.command, p.param, p.token, p.replacement, p.wrong,
      p.fix, coalesce(p.category_override, p.category) AS category, p.category_override AS "categoryOverride",
      p.status, p.review, p.layer, p.count, p.sessions, p.retries, p.tokens, p.duration_ms AS "durationMs",
      p.estimated, p.first_seen AS "firstSeen", p.last_seen AS "lastSeen", p.merged_into_id AS "mergedIntoId", ${REVIEW}
    FROM patterns p JOIN tools t ON t.id = p.tool_id WHERE ${where} ORDER BY p.count DESC, p.id`);
}

/** With the figures of those of its mistakes that the filter takes. */
export const patternView = query(async (db, id: string, filter?: Filter): Promise<Stored | null> => {
  const [pattern] = await loadPatterns(db, sql`p.id = ${id}`);
  if (!pattern || !filter || !cutsPatterns(filter)) return pattern ?? null;
  const [figures] = await db.rows<Partial<PatternView>>(sql`
    SELECT count(*) AS count, count(DISTINCT session_id) AS sessions, coalesce(round(sum(retries)), 0) AS retries,
      coalesce(sum(tokens), 0) AS tokens, coalesce(sum(duration_ms), 0) AS "durationMs"
    FROM mistakes m WHERE pattern_id = ${id} AND ${eventCondition(filter, "m")}`);
  return { ...pattern, ...figures };
});

export const mergedPatterns = query(
  (db, id: string): Promise<PatternView[]> => loadPatterns(db, sql`p.merged_into_id = ${id}`),
);

export const rulePatterns = query(
  (db, rule: string): Promise<PatternView[]> =>
    loadPatterns(
      db,
      sql`p.merged_into_id IS NULL AND p.id IN (SELECT pattern_id FROM rule_patterns WHERE rule_id = ${rule})`,
    ),
);
