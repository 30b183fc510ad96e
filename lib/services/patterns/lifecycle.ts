import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";

export const PATTERN_STATUSES = ["new", "open", "covered", "snoozed", "dismissed", "regressed"] as const;

/** Derives the status and layer of these tools' patterns from their reviews, rules and releases. */
export async function settlePatterns(db: Db, toolIds: string[]): Promise<void> {
  await db.run(sql`
    UPDATE patterns SET review = 'open', snoozed_until = NULL, snoozed_to_count = NULL
    WHERE tool_id = ANY(${toolIds}) AND review = 'snoozed' AND (snoozed_until <= now() OR snoozed_to_count <= count)`);
  await db.run(sql`
    UPDATE patterns p SET
      layer = CASE WHEN p.reviewed_at IS NOT NULL THEN p.layer WHEN p.first_seen > first_release.at THEN 2 ELSE 1 END,
      status = CASE
        WHEN p.review <> 'dismissed' AND 0.5 < (
          SELECT sum(l.share) FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
          WHERE l.pattern_id = p.id AND r.approved_revision IS NOT NULL) THEN 'covered'
        ELSE p.review END
    FROM tools t, LATERAL (
      SELECT min(e.created_at) AS at FROM releases e JOIN release_rules l ON l.release_number = e.number
      JOIN rules r ON r.id = l.rule_id WHERE r.tool_id = t.id) first_release
    WHERE t.id = p.tool_id AND t.id = ANY(${toolIds})`);
}

/** Notes that people have worked on these patterns, which freezes their layer. */
export async function markReviewed(db: Db, patternIds: string[]): Promise<void> {
  await db.run(
    sql`UPDATE patterns SET reviewed_at = now() WHERE id = ANY(${patternIds}) AND reviewed_at IS NULL`,
  );
}
