import { dayOf } from "../../db/days.ts";
import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { CHAIN_LENGTH } from "./mistake-days.ts";

// Every write to `mistakes` goes through here, so that the tallies equal the rows. A `where` names its columns bare.

/** Gives the tools of those mistakes and of their patterns, which differ after a change of names. */
async function tally(db: Db, sign: 1 | -1, where: Sql): Promise<string[]> {
  // A session counts once, so only where these are all that it has.
  const alone = (same: Sql): Sql =>
    sql`NOT EXISTS (SELECT FROM mistakes WHERE session_id = s.session_id AND ${same} AND NOT (${where}))`;
  const rows = await db.rows<{ toolId: string; patternId: string }>(sql`
    WITH m AS MATERIALIZED (
      SELECT ${sign}::int AS sign, tool_id, pattern_id, outline, session_id, time, fix_call_id, chain, retries, wasted,
        tokens, duration_ms, estimated FROM mistakes WHERE ${where} FOR UPDATE),
    days AS (
      INSERT INTO pattern_days AS d (pattern_id, tool_id, day, chain_length, mistakes, retries, wasted, tokens, duration_ms, estimated)
      SELECT pattern_id, tool_id, ${dayOf("m.time")}, ${CHAIN_LENGTH}, sum(sign), sum(sign * retries), sum(sign * wasted),
        sum(sign * tokens), sum(sign * duration_ms), sum(sign * estimated::int) FROM m GROUP BY 1, 2, 3, 4
      ON CONFLICT (pattern_id, tool_id, day, chain_length) DO UPDATE SET mistakes = d.mistakes + excluded.mistakes,
        retries = d.retries + excluded.retries, wasted = d.wasted + excluded.wasted, tokens = d.tokens + excluded.tokens,
        duration_ms = d.duration_ms + excluded.duration_ms, estimated = d.estimated + excluded.estimated),
    outlines AS (
      INSERT INTO mistake_outlines AS o (tool_id, pattern_id, outline, count, sessions, retries, tokens)
      SELECT tool_id, pattern_id, outline, sum(count), sum(sign * (${alone(sql`outline = s.outline`)})::int), sum(retries), sum(tokens)
      FROM (SELECT tool_id, pattern_id, outline, session_id, sign, sum(sign) AS count, sum(sign * retries) AS retries,
        sum(sign * tokens) AS tokens FROM m WHERE outline IS NOT NULL GROUP BY 1, 2, 3, 4, 5) s GROUP BY 1, 2, 3
      ON CONFLICT (tool_id, pattern_id, outline) DO UPDATE SET count = o.count + excluded.count,
        sessions = o.sessions + excluded.sessions, retries = o.retries + excluded.retries, tokens = o.tokens + excluded.tokens),
    owners AS (
      UPDATE patterns p SET stale = true, sessions = p.sessions + added.sessions
      FROM (SELECT pattern_id, sum(sign * (${alone(sql`pattern_id = s.pattern_id`)})::int) AS sessions
        FROM (SELECT DISTINCT pattern_id, session_id, sign FROM m) s GROUP BY 1) added
      WHERE p.id = added.pattern_id RETURNING p.tool_id, p.id)
    SELECT m.tool_id AS "toolId", m.pattern_id AS "patternId" FROM m GROUP BY 1, 2 UNION SELECT * FROM owners`);
  if (sign < 0 && rows.length > 0) {
    const ids = rows.map(({ patternId }) => patternId);
    await db.run(sql`WITH days AS (DELETE FROM pattern_days WHERE pattern_id = ANY(${ids}) AND mistakes = 0)
      DELETE FROM mistake_outlines WHERE pattern_id = ANY(${ids}) AND count = 0`);
  }
  return [...new Set(rows.map(({ toolId }) => toolId))];
}

/** For mistakes that have just been inserted. Like the two below, it gives the tools that are now stale. */
export const tallyMistakes = (db: Db, where: Sql): Promise<string[]> => tally(db, 1, where);

export async function deleteMistakes(db: Db, where: Sql): Promise<string[]> {
  const toolIds = await tally(db, -1, where);
  if (toolIds.length > 0) await db.run(sql`DELETE FROM mistakes WHERE ${where}`);
  return toolIds;
}

/** The change must leave `where` true of the same rows. */
export async function updateMistakes(db: Db, set: Sql, where: Sql): Promise<string[]> {
  const before = await tally(db, -1, where);
  await db.run(sql`UPDATE mistakes SET ${set} WHERE ${where}`);
  return [...before, ...(await tally(db, 1, where))];
}
