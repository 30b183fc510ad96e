import { sql } from "../db/sql.ts";
import type { Effect } from "../services/decisions/hits.ts";
import { dayOf } from "./filter.ts";
import { query } from "./query.ts";

export interface EffectCount {
  effect: Effect;
  hits: number;
  /** Hits whose call, or for a rejection or hint whose next attempt, is known to have worked or failed. */
  worked: number;
  failed: number;
  suspect: number;
}

export interface HitExample {
  callId: number;
  sessionId: string;
  text: string;
  suspect: boolean;
  time: Date | null;
}

export interface RuleHits {
  firstRelease: number;
  effects: EffectCount[];
  /** The hits whose call is stored. A hook's have none until the transcript is imported. */
  calls: number;
  /** The dated days that have hits, in order. */
  days: { day: number; hits: number }[];
  /** The suspect ones first, then the latest. */
  examples: HitExample[];
}

const EXAMPLES = 5;

/** The start of call `c`, for a list. */
export const CALL_TEXT = sql`left(coalesce(c.commands ->> 0, c.name || ' ' || c.input::text, ''), 300)`;

/** Null for a rule that was never released. */
export const ruleHits = query(async (db, id: string): Promise<RuleHits | null> => {
  const first = await db.prisma.releaseRule.findFirst({
    where: { ruleId: id },
    orderBy: { releaseNumber: "asc" },
  });
  if (!first) return null;
  const effects = await db.rows<EffectCount>(sql`
    SELECT effect, count(*) AS hits, count(*) FILTER (WHERE worked) AS worked, count(*) FILTER (WHERE NOT worked) AS failed,
      count(*) FILTER (WHERE suspect) AS suspect
    FROM hits WHERE rule_id = ${id} GROUP BY 1 ORDER BY 2 DESC`);
  const days = await db.rows<RuleHits["days"][number]>(sql`
    SELECT ${dayOf("time")} AS day, count(*) AS hits FROM hits WHERE rule_id = ${id} AND time IS NOT NULL GROUP BY 1 ORDER BY 1`);
  const examples = await db.rows<HitExample>(sql`
    SELECT c.id AS "callId", c.session_id AS "sessionId", h.suspect, h.time,
      ${CALL_TEXT} AS text
    FROM (SELECT * FROM hits WHERE rule_id = ${id} AND call_id IS NOT NULL
      ORDER BY suspect DESC, time DESC NULLS LAST LIMIT ${EXAMPLES}) h
    JOIN calls c ON c.id = h.call_id WHERE NOT c.expired ORDER BY h.suspect DESC, h.time DESC NULLS LAST`);
  const calls = await db.prisma.hit.count({ where: { ruleId: id, callId: { not: null } } });
  return { firstRelease: first.releaseNumber, calls, effects, days, examples };
});
