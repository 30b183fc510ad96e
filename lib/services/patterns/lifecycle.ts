import { isDeepStrictEqual } from "node:util";
import type { Db } from "../../db/db.ts";
import { given, type Sql, sql } from "../../db/sql.ts";
import { COVERING_SHARE, type Facts, type Standing, transition } from "./transition.ts";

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
    WHERE c.pattern_id = p.id GROUP BY l.release_number HAVING sum(c.share) > ${COVERING_SHARE}) releases`;

/** The mistakes `m` that failed under one of these releases: the pattern's own, and those that its rules wrote. */
const failedUnder = (releases: Sql): Sql => sql`mistakes m
  WHERE (m.pattern_id = p.id OR m.caused_by = ANY(covering.rules)) AND ${releases} IS NOT NULL
    AND m.release = ANY(${releases}) AND NOT m.silent AND NOT m.answered`;

/** Beside `covering`: how many failed under any release that covers pattern `p`, and the last such release. */
export const FAILED = sql`SELECT count(*) AS failed, max(m.release) AS "failedUnder" FROM ${failedUnder(sql`covering.numbers`)}`;

async function noteCoverage(db: Db, toolIds: string[]): Promise<void> {
  await db.run(sql`
    INSERT INTO rule_coverage (pattern_id, rule_id, revision, share)
    SELECT l.pattern_id, r.id, r.revision, l.share FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
    JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.revision)
    WHERE r.tool_id = ANY(${toolIds}) AND r.approved_revision = r.revision AND l.share > 0 AND ${COVERS}
    ON CONFLICT (pattern_id, rule_id, revision) DO UPDATE SET share = excluded.share
    WHERE excluded.share > rule_coverage.share`);
}

function loadFacts(db: Db, toolIds: string[]): Promise<(Standing & Facts & { id: string })[]> {
  return db.rows(sql`
    WITH first_releases AS MATERIALIZED (
      SELECT r.tool_id, min(e.created_at) AS at, min(e.number) AS number
      FROM releases e JOIN release_rules l ON l.release_number = e.number
      JOIN rules r ON r.id = l.rule_id WHERE r.tool_id = ANY(${toolIds}) GROUP BY 1),
    failures AS MATERIALIZED (
      SELECT p.id, failed.at FROM patterns p, LATERAL (${COVERING}) covering,
      LATERAL (SELECT count(*), max(m.time) AS at FROM ${failedUnder(sql`covering.current`)}
        AND coalesce(m.time > p.acknowledged_at, m.call_id > p.acknowledged_call, true)) failed
      WHERE p.tool_id = ANY(${toolIds}) AND p.merged_into_id IS NULL AND failed.count > 0
        AND p.id IN (SELECT pattern_id FROM rule_coverage))
    SELECT p.id, p.review, p.snoozed_until AS "snoozedUntil", p.snoozed_to_count AS "snoozedToCount", p.status, p.layer,
      p.regressed_at AS "regressedAt", p.announced, p.count, p.reviewed_at IS NOT NULL AS reviewed,
      failures.id IS NOT NULL AS failed, failures.at AS "failedAt",
      f.number IS NOT NULL AND (p.first_seen > f.at
        OR f.number <= (SELECT release FROM mistakes WHERE pattern_id = p.id ORDER BY time, call_id LIMIT 1)) IS TRUE AS "afterRelease",
      (SELECT coalesce(sum(l.share), 0) FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
        JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.approved_revision)
        WHERE l.pattern_id = p.id AND ${COVERS}) AS share
    FROM patterns p LEFT JOIN first_releases f USING (tool_id) LEFT JOIN failures USING (id)
    WHERE p.tool_id = ANY(${toolIds})`);
}

/** Puts these tools' patterns through `transition`, after a change to reviews, rules or logs. Hold the catalog's lock. */
export async function settlePatterns(db: Db, toolIds: string[]): Promise<void> {
  await noteCoverage(db, toolIds);
  const now = new Date();
  const changed = (await loadFacts(db, toolIds)).flatMap((before) => {
    const after = { ...before, ...transition(before, before, now) };
    return isDeepStrictEqual(after, { ...before }) ? [] : after;
  });
  if (changed.length === 0) return;
  await db.run(sql`
    UPDATE patterns p SET (review, snoozed_until, snoozed_to_count, status, layer, regressed_at, announced) =
      (given.review, given.until, given.count, given.status, given.layer, given.regressed_at, given.announced)
    FROM ${given(changed, {
      id: ["text", (row) => row.id],
      review: ["text", (row) => row.review],
      until: ["timestamptz", (row) => row.snoozedUntil],
      count: ["int", (row) => row.snoozedToCount],
      status: ["text", (row) => row.status],
      layer: ["int", (row) => row.layer],
      regressed_at: ["timestamptz", (row) => row.regressedAt],
      announced: ["text", (row) => row.announced],
    })} WHERE p.id = given.id`);
}

/** Notes that people have worked on these patterns, which freezes their layer. */
export async function markReviewed(db: Db, patternIds: string[]): Promise<void> {
  await db.prisma.pattern.updateMany({
    where: { id: { in: patternIds }, reviewedAt: null },
    data: { reviewedAt: new Date() },
  });
}
