import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { DIAGNOSIS_VERSION } from "../../diagnose/session.ts";
import { loadCalls, type StoredCall } from "../calls/rows.ts";
import { loadHandlings } from "../decisions/handling.ts";
import { findingsOf } from "./findings.ts";
import { knowledgeStamp, loadKnowledge } from "./knowledge.ts";
import { saveFindings } from "./save-findings.ts";
import { replaceUsage, type Usage } from "./usage.ts";

// Small enough that pages get their turn on the embedded database's one connection.
const CALLS_PER_BATCH = 2000;
const SESSIONS_PER_BATCH = 200;

interface Claimed {
  id: string;
  calls: number;
  since: Date;
  usage: Usage[];
}

/** Row locks are the claim, so a worker that dies gives its sessions back at once. */
async function claimSessions(db: Db, until: Date): Promise<Claimed[]> {
  const sessions = await db.rows<Claimed>(sql`
    SELECT id, call_count AS calls, stale_since AS since, usage FROM sessions WHERE stale_since <= ${until}
    ORDER BY stale_since LIMIT ${SESSIONS_PER_BATCH} FOR UPDATE SKIP LOCKED`);
  let calls = 0;
  return sessions.filter((session) => {
    calls += session.calls;
    return calls - session.calls < CALLS_PER_BATCH;
  });
}

/** Diagnoses one batch of the sessions that were stale by `until`; false when there were none to take. */
export function diagnoseStale(database: Db, until: Date): Promise<boolean> {
  return database.transaction(async (db) => {
    const sessions = await claimSessions(db, until);
    if (!sessions[0]) return false;
    const stamp = await knowledgeStamp(db);
    const knowledge = await loadKnowledge(db);
    const calls = new Map<string, StoredCall[]>(sessions.map((session) => [session.id, []]));
    const stored = await loadCalls(db, sql`c.session_id = ANY(${[...calls.keys()]}) AND NOT c.expired`);
    for (const call of stored) calls.get(call.sessionId)?.push(call);
    const handlings = await loadHandlings(db, stored);
    const findings = [...calls].map(([id, own]) => findingsOf(id, own, knowledge, handlings));

    await db.lock("catalog");
    // A contract changed meanwhile: the sessions stay stale, and the next batch takes them again.
    if (stamp !== (await knowledgeStamp(db))) return true;
    await saveFindings(db, findings, sessions[0].since);
    await replaceUsage(
      db,
      sessions.flatMap((session) => session.usage),
      findings.flatMap((session) => session.usage),
    );
    return true;
  });
}

/** After an upgrade that improved diagnosis, leaves every stored session to be diagnosed again. */
export async function markOutdatedSessions(db: Db): Promise<void> {
  await db.run(sql`UPDATE sessions SET stale_since = now()
    WHERE diagnosis_version < ${DIAGNOSIS_VERSION} AND stale_since IS NULL`);
}
