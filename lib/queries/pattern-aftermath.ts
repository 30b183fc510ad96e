import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import type { Kind } from "../diagnose/mistake.ts";
import { layerFor } from "../rules/layer.ts";
import type { Layer } from "../runtime/decision.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { COVERING, FAILED } from "../services/patterns/lifecycle.ts";
import { TRIAL_ERA } from "../trials/runs.ts";
import { query } from "./query.ts";

/** What became of a pattern's mistakes once a release covered it. */
export interface Aftermath {
  /** The layer of the stack that should have caught it. */
  layer: Layer;
  /** The first release that covered it. */
  coveredBy: number | null;
  /** Calls that its rules mended, and that they refused or hinted at. A hit names no pattern, so these are all of theirs. */
  absorbed: number;
  answered: number;
  /** Failed although a release that covers it handled them, and the last such release. */
  failed: number;
  failedUnder: number | null;
  /** Handled by an older release that lacks the rule. */
  rolloutGap: number;
  /** Made since, and nothing shows which release handled them, if any. */
  unknownRelease: number;
  /** From before, whenever they were imported, or undated. */
  history: number;
}

type Row = Omit<Aftermath, "layer"> & { id: string; kind: Kind; rule: RuleBody | null };

export async function loadAftermaths(db: Db, ids: string[]): Promise<Map<string, Aftermath>> {
  const rows = await db.rows<Row>(sql`
    SELECT p.id, p.kind, since.number AS "coveredBy", failed.*, own.*, acted.*,
      (SELECT v.body FROM rule_patterns l JOIN rules r ON r.id = l.rule_id
        JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.revision)
        WHERE l.pattern_id = p.id AND (r.status = 'approved' OR (r.status = 'proposed' AND r.recommended))
        ORDER BY r.status, l.share DESC LIMIT 1) AS rule
    FROM patterns p,
    LATERAL (${COVERING}) covering,
    LATERAL (SELECT min(number) AS number, min(created_at) AS at FROM releases WHERE number = ANY(covering.numbers)) since,
    LATERAL (${FAILED}) failed,
    LATERAL (SELECT
        count(*) FILTER (WHERE time > since.at AND release <> ALL(covering.numbers) AND EXISTS (
          SELECT FROM releases e WHERE e.number = ANY(covering.numbers) AND e.number > m.release AND e.created_at < m.time)) AS "rolloutGap",
        count(*) FILTER (WHERE time > since.at AND release IS NULL) AS "unknownRelease",
        count(*) FILTER (WHERE (time > since.at) IS NOT TRUE AND (release = ANY(covering.numbers)) IS NOT TRUE) AS history
      FROM mistakes m WHERE m.pattern_id = p.id AND m.era <> ${TRIAL_ERA} AND since.number IS NOT NULL) own,
    LATERAL (SELECT count(DISTINCT call_id) FILTER (WHERE effect = 'absorbed') AS absorbed,
        count(DISTINCT call_id) FILTER (WHERE effect IN ('rejected', 'hinted')) AS answered
      FROM hits WHERE rule_id = ANY(covering.rules)) acted
    WHERE p.id = ANY(${ids})`);
  return new Map(
    rows.map(({ id, kind, rule, ...row }) => [id, { ...row, layer: layerFor(kind, rule ?? undefined) }]),
  );
}

export const patternAftermath = query(
  async (db, id: string): Promise<Aftermath | null> => (await loadAftermaths(db, [id])).get(id) ?? null,
);
