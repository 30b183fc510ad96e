import type { Db } from "../db/db.ts";
import { type Sql, sql } from "../db/sql.ts";
import { CATALOG_ROW, type CatalogRow, listedPatterns } from "./catalog-list.ts";
import { cutsPatterns, type Filter, type SearchParams } from "./filter.ts";
import { STORED_TOTALS, totalsOf } from "./pattern-figures.ts";
import { query } from "./query.ts";

/** A catalog row, with what people have made of it. */
export interface PatternView extends CatalogRow {
  form: string;
  assignee: string | null;
  snoozedToCount: number | null;
  /** Its mistakes under no filter, which is what a snooze counts. */
  total: number;
}

const PATTERN_VIEW = sql`${CATALOG_ROW}, t.form, p.assignee, p.snoozed_to_count AS "snoozedToCount", p.count AS total`;

/** The `PatternView`s that the URL selects. `where` sees the patterns as `p`. */
export function patternViews(params: SearchParams, where: Sql): Sql {
  return sql`SELECT ${PATTERN_VIEW} ${listedPatterns(params)} AND (${where})`;
}

type Stored = PatternView & { mergedIntoId: string | null };

/** Whatever became of them: merged, or with no evidence left. */
export function loadPatterns(db: Db, where: Sql): Promise<Stored[]> {
  return db.rows(sql`
    SELECT ${PATTERN_VIEW}, p.merged_into_id AS "mergedIntoId"
    FROM patterns p JOIN tools t ON t.id = p.tool_id, ${STORED_TOTALS} f WHERE ${where} ORDER BY p.count DESC, p.id`);
}

/** With the figures of those of its mistakes that the filter takes. */
export const patternView = query(async (db, id: string, filter?: Filter): Promise<Stored | null> => {
  const [pattern] = await loadPatterns(db, sql`p.id = ${id}`);
  if (!pattern || !filter || !cutsPatterns(filter)) return pattern ?? null;
  return { ...pattern, ...(await totalsOf(db, filter, sql`m.pattern_id = ${id}`)) };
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
