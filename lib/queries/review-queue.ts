import type { Db } from "../db/db.ts";
import { allOf, sql, trusted } from "../db/sql.ts";
import { rulesFor } from "../rules/relevance.ts";
import { PATTERN_WORDS } from "./catalog-list.ts";
import { choice, param, parseFilter, type SearchParams, toolCondition } from "./filter.ts";
import { searchCondition } from "./list.ts";
import { type Aftermath, loadAftermaths } from "./pattern-aftermath.ts";
import { type Example, loadExamples } from "./pattern-examples.ts";
import { loadPatterns, type PatternView, patternViews } from "./pattern-views.ts";
import { query } from "./query.ts";
import { AWAITS_REVIEW, loadRuleViews, type RuleView } from "./rule-views.ts";
import { type TriageTab, tabCondition } from "./triage-counts.ts";

/** One row of the review screen, with all that its pane shows, so that moving to it asks the server nothing. */
export interface ReviewItem {
  /** The pattern's in Triage, and the rule's among recommended rules. */
  id: string;
  pattern: PatternView | null;
  example: Example | null;
  aftermath?: Aftermath;
  rules: RuleView[];
}

export interface ReviewQueue {
  items: ReviewItem[];
  /** With those past the end of `items`. */
  total: number;
}

const STEP = 100;
const MOST = 1000;

const ORDERS = {
  sessions: `sessions DESC, retries DESC, count DESC`,
  retries: `retries DESC, count DESC`,
  tokens: `tokens DESC`,
  recent: `"lastSeen" DESC NULLS LAST`,
};
const QUEUE_SORTS = Object.keys(ORDERS) as (keyof typeof ORDERS)[];

const limitOf = (params: SearchParams): number =>
  Math.min(MOST, Math.max(STEP, Number.parseInt(param(params, "limit") ?? "", 10) || 0));

export const triageQueue = query(
  async (db, params: SearchParams, tab: TriageTab, me: string): Promise<ReviewQueue> => {
    const order = trusted(ORDERS[choice(params, "sort", QUEUE_SORTS) ?? "sessions"]);
    const rows = await db.rows<PatternView & { listed: number }>(sql`
      SELECT *, count(*) OVER () AS listed FROM (${patternViews(params, tabCondition(tab, me))}) list
      WHERE ${searchCondition(param(params, "q"), PATTERN_WORDS)}
      ORDER BY status = 'regressed' DESC, ${order}, id LIMIT ${limitOf(params)}`);
    const ids = rows.map((row) => row.id);
    const [examples, aftermaths, rules] = await Promise.all([
      loadExamples(db, ids),
      loadAftermaths(db, ids),
      loadRuleViews(
        db,
        sql`r.status IN ('proposed', 'approved') AND r.id IN (SELECT rule_id FROM rule_patterns WHERE pattern_id = ANY(${ids}))`,
      ),
    ]);
    const items = rows.map(({ listed, ...pattern }) => ({
      id: pattern.id,
      pattern,
      example: examples.get(pattern.id) ?? null,
      aftermath: aftermaths.get(pattern.id),
      rules: rulesFor(pattern.id, rules),
    }));
    return { items, total: rows[0]?.listed ?? 0 };
  },
);

export const recommendedQueue = query(async (db: Db, params: SearchParams): Promise<ReviewQueue> => {
  const where = allOf(AWAITS_REVIEW, toolCondition(parseFilter(params), "r"));
  const rules = await loadRuleViews(db, where);
  const ids = rules.flatMap((rule) => rule.patterns[0]?.id ?? []);
  const patterns = new Map((await loadPatterns(db, sql`p.id = ANY(${ids})`)).map((each) => [each.id, each]));
  const examples = await loadExamples(db, ids);
  const items = rules.map((rule) => {
    const main = rule.patterns[0]?.id ?? "";
    return {
      id: rule.id,
      pattern: patterns.get(main) ?? null,
      example: examples.get(main) ?? null,
      rules: [rule],
    };
  });
  return { items, total: items.length };
});

/** Changes when the URL asks for another list, and not when it selects a row or asks for more. */
export function queueKey({ selected, next, limit, ...params }: SearchParams): string {
  return JSON.stringify(params);
}
