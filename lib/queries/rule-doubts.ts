import { sql } from "../db/sql.ts";
import { type RuleState, stateOf } from "../services/rules/state.ts";
import { query } from "./query.ts";
import { EDIT_STATE, FORESEEN } from "./rule-views.ts";

/** Why a rule in the current release deserves another look. */
export interface RuleDoubt extends RuleState {
  id: string;
  summary: string;
  kind: "stale" | "contradicted" | "idle" | "suspect";
  reason: string;
}

/** Silence means something only once the rule has had its chances. */
const IDLE_DAYS = 14;
const IDLE_CALLS = 200;
const SUSPECT_HITS = 2;
const SUSPECT_SHARE = 0.2;

interface Row extends Pick<RuleDoubt, "id" | "summary">, RuleState {
  stale: string | null;
  contradicted: string | null;
  foreseen: boolean;
  hits: number;
  suspect: number;
  refused: number;
  quietDays: number;
  quietCalls: number;
}

function doubtOf({
  stale,
  contradicted,
  foreseen,
  hits,
  suspect,
  refused,
  quietDays,
  quietCalls,
}: Row): Pick<RuleDoubt, "kind" | "reason"> | null {
  if (stale) return { kind: "stale", reason: stale };
  if (contradicted) return { kind: "contradicted", reason: contradicted };
  if (refused > 0)
    return {
      kind: "suspect",
      reason: `The tool refused what it wrote, in ${refused} of its ${hits} rewrites.`,
    };
  if (suspect >= SUSPECT_HITS && suspect >= hits * SUSPECT_SHARE)
    return {
      kind: "suspect",
      reason: `After ${suspect} of its ${hits} rewrites the agent tried the same thing again.`,
    };
  // Most foreseen rules wait long for their mistake.
  if (foreseen || quietDays < IDLE_DAYS || quietCalls < IDLE_CALLS) return null;
  const span = `${quietDays} days and ${quietCalls.toLocaleString("en")} calls of its tool`;
  return {
    kind: "idle",
    reason: hits > 0 ? `It has not fired for ${span}.` : `It has never fired, in ${span}.`,
  };
}

export const ruleDoubts = query(async (db, id?: string): Promise<RuleDoubt[]> => {
  const rows = await db.rows<Row>(sql`
    WITH handled AS MATERIALIZED (SELECT tool_id, day, sum(invoked) AS calls FROM tool_usage WHERE release > 0 GROUP BY 1, 2)
    SELECT r.id, r.status, r.revision, ${EDIT_STATE} AS edit, r.summary, coalesce(h.hits, 0) AS hits, coalesce(h.suspect, 0) AS suspect,
      (SELECT count(DISTINCT m.call_id) FROM mistakes m JOIN release_rules ran ON ran.release_number = m.release
        WHERE m.caused_by = r.id AND NOT m.silent AND (ran.rule_id, ran.revision) = (r.id, l.revision)) AS refused,
      date_part('day', now() - quiet.since)::int AS "quietDays",
      (SELECT problem ->> 'reason' FROM jsonb_array_elements(r.problems) problem WHERE problem ->> 'kind' = 'stale' LIMIT 1) AS stale,
      (SELECT problem ->> 'reason' FROM jsonb_array_elements(r.problems) problem WHERE problem ->> 'kind' = 'contradicted' LIMIT 1) AS contradicted,
      ${FORESEEN} AS foreseen,
      (SELECT coalesce(sum(calls), 0) FROM handled WHERE tool_id = r.tool_id
        AND day > date_part('epoch', quiet.since) / 86400) AS "quietCalls"
    FROM rules r JOIN release_rules l ON l.rule_id = r.id AND l.release_number = (SELECT max(number) FROM releases)
    LEFT JOIN (SELECT rule_id, count(*) AS hits, count(*) FILTER (WHERE suspect) AS suspect, max(time) AS last
      FROM hits GROUP BY 1) h ON h.rule_id = r.id,
    LATERAL (SELECT greatest(h.last, min(e.created_at)) AS since FROM releases e
      JOIN release_rules held ON held.release_number = e.number WHERE held.rule_id = r.id) quiet
    WHERE r.status = 'approved' AND ${id ? sql`r.id = ${id}` : sql`true`} ORDER BY r.summary`);
  return rows.flatMap((row) => {
    const doubt = doubtOf(row);
    return doubt ? [{ id: row.id, ...stateOf(row), summary: row.summary, ...doubt }] : [];
  });
});
