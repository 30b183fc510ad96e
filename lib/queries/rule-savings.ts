import { sql } from "../db/sql.ts";
import { type Filter, toolCondition } from "./filter.ts";
import { patternFigures } from "./pattern-figures.ts";
import { query } from "./query.ts";
import { AWAITS_REVIEW } from "./rule-views.ts";

export interface RuleSaving {
  id: string;
  summary: string;
  absorbed: number;
  answered: number;
}

export interface Savings {
  /** Those that speak to a mistake within the filter, the most useful first. */
  rules: RuleSaving[];
  /** Mistakes, each counted once however many rules speak to it. */
  absorbed: number;
  answered: number;
}

interface Share extends RuleSaving {
  standing: "approved" | "recommended" | "hint";
  pattern: string;
  mistakes: number;
}

function savingsOf(shares: Share[]): Savings {
  const rules = new Map<string, RuleSaving>();
  const patterns = new Map<string, Pick<Share, "absorbed" | "answered" | "mistakes">>();
  for (const { id, summary, pattern, absorbed, answered, mistakes } of shares) {
    const rule = rules.get(id) ?? { id, summary, absorbed: 0, answered: 0 };
    rules.set(id, { id, summary, absorbed: rule.absorbed + absorbed, answered: rule.answered + answered });
    // Rules are backtested one by one and may overlap, so only the best for each pattern is certain.
    const best = patterns.get(pattern) ?? { absorbed: 0, answered: 0 };
    patterns.set(pattern, {
      mistakes,
      absorbed: Math.max(best.absorbed, absorbed),
      answered: Math.max(best.answered, answered),
    });
  }
  const all = [...patterns.values()];
  return {
    rules: [...rules.values()].sort((a, b) => b.absorbed - a.absorbed || b.answered - a.answered),
    absorbed: all.reduce((sum, each) => sum + each.absorbed, 0),
    answered: all.reduce((sum, each) => sum + Math.min(each.answered, each.mistakes - each.absorbed), 0),
  };
}

export interface RuleSavings {
  recommended: Savings;
  /** The recommended rules that wait, with those drawn by analogy, which no logged mistake needs yet. */
  toReview: number;
  /** Proposed rejections and hints, for mistakes that the other rules leave. */
  hints: { rules: number; answered: number };
  approved: Savings;
  /** Whether an approved rule is in no release yet. */
  unpublished: boolean;
}

/** What the rules' stored backtests say. A filter that takes part of a pattern takes that share of its backtest. */
export const ruleSavings = query(async (db, filter: Filter): Promise<RuleSavings> => {
  const shares = await db.rows<Share>(sql`
    SELECT r.id, r.summary, b.pattern, f.count AS mistakes,
      CASE WHEN r.status = 'approved' THEN 'approved' WHEN r.recommended THEN 'recommended' ELSE 'hint' END AS standing,
      least(b.absorbed, p.count)::float8 * f.count / p.count AS absorbed,
      least(b.answered, p.count)::float8 * f.count / p.count AS answered
    FROM rules r
    CROSS JOIN json_to_recordset(r.tally -> 'patterns') AS b(pattern text, absorbed int, answered int)
    JOIN ${patternFigures(filter)} ON p.id = b.pattern AND p.count > 0
    WHERE b.absorbed + b.answered > 0 AND (r.status = 'approved' OR ${AWAITS_REVIEW}
      OR r.status = 'proposed' AND NOT r.recommended AND r.type IN ('reject', 'hint') AND r.tally ->> 'changed' = '0')
    ORDER BY r.id`);
  const waiting = await db.rows(sql`
    SELECT 1 FROM rules r WHERE status = 'approved' AND NOT EXISTS (
      SELECT FROM release_rules WHERE rule_id = r.id AND revision = r.approved_revision
        AND release_number = (SELECT max(number) FROM releases)) LIMIT 1`);
  const [review] = await db.rows<{ count: number }>(sql`
    SELECT count(*) AS count FROM rules r WHERE ${AWAITS_REVIEW} AND ${toolCondition(filter, "r")}`);
  const those = (standing: Share["standing"]): Share[] =>
    shares.filter((share) => share.standing === standing);
  const ruled = new Set(shares.flatMap((share) => (share.standing === "hint" ? [] : [share.pattern])));
  const hints = savingsOf(those("hint").filter((share) => !ruled.has(share.pattern)));
  return {
    recommended: savingsOf(those("recommended")),
    toReview: review?.count ?? 0,
    hints: { rules: hints.rules.length, answered: hints.answered },
    approved: savingsOf(those("approved")),
    unpublished: waiting.length > 0,
  };
});
