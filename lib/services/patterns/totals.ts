import { sql } from "../../db/sql.ts";
import type { Cost } from "../../diagnose/mistake.ts";

/** What any set of mistakes comes to. Each mistake holds its share, so that no call is counted twice. */
export interface Totals extends Cost {
  count: number;
  sessions: number;
  firstSeen: Date | null;
  lastSeen: Date | null;
}

/** `Totals`, as aggregates over mistakes `m`. A pattern's stored totals equal these. */
export const TOTALS = sql`
  count(*) AS count, count(DISTINCT m.session_id) AS sessions, coalesce(sum(m.retries), 0)::int AS retries,
  coalesce(sum(m.wasted), 0) AS wasted, coalesce(sum(m.tokens), 0) AS tokens,
  coalesce(sum(m.duration_ms), 0) AS "durationMs", coalesce(bool_or(m.estimated), false) AS estimated,
  min(m.time) AS "firstSeen", max(m.time) AS "lastSeen"`;
