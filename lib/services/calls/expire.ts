import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { deleteWorkingCalls } from "../diagnosis/working-calls.ts";
import { updateMistakes } from "../patterns/tally.ts";
import { readSettings } from "../settings/settings.ts";
import { markToolsStale } from "../tools/directory.ts";

/**
 * Erases the text of sessions older than the retention period. Their mistakes keep counting and
 * their usage stays in the rollups, so every total holds.
 */
export async function expireSessions(database: Db): Promise<void> {
  const { retentionDays } = await readSettings(database);
  if (retentionDays === null) return;
  await database.transaction(async (db) => {
    await db.lock("calls");
    await db.run(sql`UPDATE decisions SET call = NULL, rewritten = NULL,
        steps = (SELECT coalesce(json_agg(step || '{"note":""}'), '[]') FROM jsonb_array_elements(steps::jsonb) step)
      WHERE call IS NOT NULL AND time < now() - make_interval(days => ${retentionDays})`);
    const sessions = await db.rows<{ id: string }>(sql`
      UPDATE sessions SET head = NULL, usage = '[]', expired_usage = (expired_usage::jsonb || usage::jsonb)::json
      WHERE stale_since IS NULL AND usage::text <> '[]'
        AND coalesce(ended_at, received_at) < now() - make_interval(days => ${retentionDays})
      RETURNING id`);
    if (sessions.length === 0) return;
    const ids = sessions.map((session) => session.id);
    await db.run(sql`UPDATE calls SET expired = true, commands = '[]', input = 'null', output = '', fields = NULL
      WHERE session_id = ANY(${ids})`);
    const theirs = sql`session_id = ANY(${ids})`;
    const mistaken = await updateMistakes(db, sql`detail = NULL, outline = NULL`, theirs);
    await deleteWorkingCalls(db, theirs);
    await db.run(sql`DELETE FROM session_marks WHERE session_id = ANY(${ids})`);
    const used = await db.rows<{ id: string }>(
      sql`DELETE FROM session_tools WHERE session_id = ANY(${ids}) RETURNING tool_id AS id`,
    );
    await markToolsStale(db, [...mistaken, ...used.map(({ id }) => id)]);
  });
}
