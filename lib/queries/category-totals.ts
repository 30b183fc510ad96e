import { sql } from "../db/sql.ts";
import type { Cost } from "../diagnose/mistake.ts";
import { CATEGORIES, type Category } from "../diagnose/mistake.ts";
import type { Filter } from "./filter.ts";
import { patternFigures } from "./pattern-figures.ts";
import { query } from "./query.ts";

export interface CategoryTotal extends Cost {
  category: Category;
  mistakes: number;
  patterns: number;
}

/** Every category, the commonest first. A mistake counts under its pattern's category. */
export const categoryTotals = query(async (db, filter: Filter): Promise<CategoryTotal[]> => {
  const rows = await db.rows<CategoryTotal>(sql`
    SELECT coalesce(p.category_override, p.category) AS category, sum(f.count) AS mistakes, count(*) AS patterns,
      sum(f.retries) AS retries, sum(f.wasted) AS wasted, sum(f.tokens) AS tokens, sum(f."durationMs") AS "durationMs",
      bool_or(f.estimated) AS estimated
    FROM ${patternFigures(filter)} GROUP BY 1`);
  const none = {
    mistakes: 0,
    patterns: 0,
    retries: 0,
    wasted: 0,
    tokens: 0,
    durationMs: 0,
    estimated: false,
  };
  return CATEGORIES.map(
    (category) => rows.find((row) => row.category === category) ?? { category, ...none },
  ).sort((a, b) => b.mistakes - a.mistakes);
});
