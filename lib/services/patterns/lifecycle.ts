import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";

export const PATTERN_STATUSES = ["new", "open", "covered", "snoozed", "dismissed", "regressed"] as const;

/** A rule in observe mode does nothing, and a strict one only refuses what the tool would: neither covers a pattern. */
const COVERS = sql`(v.body ->> 'observe') IS DISTINCT FROM 'true' AND (v.body ->> 'strict') IS DISTINCT FROM 'true'`;

/**
 * One row for pattern `p`: the `numbers` of the releases that cover it, and its `rules` in them. A release is
 * `current` while its answer is still the approved one: a failure under another says nothing of today's rules.
 */
export const COVERING = sql`
  SELECT array_agg(number) AS numbers, array_agg(number) FILTER (WHERE current) AS current,
    ARRAY(SELECT DISTINCT rule_id FROM rule_coverage WHERE pattern_id = p.id) AS rules
  FROM (
    SELECT l.release_number AS number,
      bool_and(r.approved_revision IS NOT DISTINCT FROM c.revision) AND count(*) = (
        SELECT count(*) FROM rule_coverage own JOIN rules a ON (a.id, a.approved_revision) = (own.rule_id, own.revision)
        WHERE own.pattern_id = p.id) AS current
    FROM rule_coverage c JOIN release_rules l USING (rule_id, revision) JOIN rules r ON r.id = c.rule_id
    WHERE c.pattern_id = p.id GROUP BY l.release_number HAVING sum(c.share) > 0.5) releases`;

/** The mistakes `m` that failed under one of these releases: the pattern's own, and those that its rules wrote. */
export const failedUnder = (releases: Sql): Sql => sql`mistakes m
  WHERE (m.pattern_id = p.id OR m.caused_by = ANY(covering.rules)) AND ${releases} IS NOT NULL
    AND m.release = ANY(${releases}) AND NOT m.silent AND NOT m.answered`;

async function noteCoverage(db: Db, toolIds: string[]): Promise<void> {
  await db.run(sql`
    INSERT INTO rule_coverage (pattern_id, rule_id, revision, share)
    SELECT l.pattern_id, r.id, r.revision, l.share FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
    JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.revision)
    WHERE r.tool_id = ANY(${toolIds}) AND r.approved_revision = r.revision AND l.share > 0 AND ${COVERS}
    ON CONFLICT (pattern_id, rule_id, revision) DO UPDATE SET share = excluded.share
    WHERE excluded.share > rule_coverage.share`);
}

/** Derives the status and layer of these tools' patterns from their reviews, rules and releases. */
export async function settlePatterns(db: Db, toolIds: string[]): Promise<void> {
  await db.run(sql`
    UPDATE patterns SET review = 'open', snoozed_until = NULL, snoozed_to_count = NULL
    WHERE tool_id = ANY(${toolIds}) AND review = 'snoozed' AND (snoozed_until <= now() OR snoozed_to_count <= count)`);
  await noteCoverage(db, toolIds);
  await db.run(sql`
    WITH first_releases AS MATERIALIZED (
      SELECT r.tool_id, min(e.created_at) AS at, min(e.number) AS number
      FROM releases e JOIN release_rules l ON l.release_number = e.number
      JOIN rules r ON r.id = l.rule_id WHERE r.tool_id = ANY(${toolIds}) GROUP BY 1),
    failures AS MATERIALIZED (
      SELECT p.id, failed.at FROM patterns p, LATERAL (${COVERING}) covering,
      LATERAL (SELECT count(*), max(m.time) AS at FROM ${failedUnder(sql`covering.current`)}
        AND coalesce(m.time > p.acknowledged_at, m.call_id > p.acknowledged_call, true)) failed
      WHERE p.tool_id = ANY(${toolIds}) AND p.merged_into_id IS NULL AND failed.count > 0
        AND p.id IN (SELECT pattern_id FROM rule_coverage)),
    settled AS (
      SELECT p.id, failures.at AS regressed_at,
        CASE WHEN p.reviewed_at IS NOT NULL THEN p.layer WHEN f.number IS NULL THEN 1 WHEN p.first_seen > f.at THEN 2
          WHEN f.number <= (SELECT release FROM mistakes WHERE pattern_id = p.id ORDER BY time, call_id LIMIT 1) THEN 2
          ELSE 1 END AS layer,
        CASE
          WHEN p.review = 'dismissed' OR (p.review = 'snoozed' AND failures.id IS NOT NULL) THEN p.review
          WHEN failures.id IS NOT NULL THEN 'regressed'
          WHEN 0.5 < (
            SELECT sum(l.share) FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
            JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.approved_revision)
            WHERE l.pattern_id = p.id AND ${COVERS}) THEN 'covered'
          ELSE p.review END AS status
      FROM patterns p LEFT JOIN first_releases f USING (tool_id) LEFT JOIN failures USING (id)
      WHERE p.tool_id = ANY(${toolIds}))
    UPDATE patterns p SET layer = s.layer, status = s.status, regressed_at = s.regressed_at,
      announced = CASE WHEN p.announced = 'regressed' AND s.status <> 'regressed' THEN 'new' ELSE p.announced END
    FROM settled s
    WHERE s.id = p.id AND (p.layer, p.status, p.regressed_at) IS DISTINCT FROM (s.layer, s.status, s.regressed_at)`);
}

/** Notes that people have worked on these patterns, which freezes their layer. */
export async function markReviewed(db: Db, patternIds: string[]): Promise<void> {
  await db.run(
    sql`UPDATE patterns SET reviewed_at = now() WHERE id = ANY(${patternIds}) AND reviewed_at IS NULL`,
  );
}
