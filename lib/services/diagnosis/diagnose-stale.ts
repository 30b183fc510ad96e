import { setImmediate } from "node:timers/promises";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { DIAGNOSIS_VERSION } from "../../diagnose/session.ts";
import { groupBy } from "../../memo.ts";
import { loadCalls, type StoredCall } from "../calls/rows.ts";
import { loadHandlings } from "../decisions/handling.ts";
import { inLanes } from "../lanes.ts";
import { type Findings, findingsOf } from "./findings.ts";
import type { Head } from "./head.ts";
import { type CatalogKnowledge, knowledgeStamp, loadKnowledge } from "./knowledge.ts";
import { saveFindings } from "./save-findings.ts";
import { markSessionsStale } from "./stale.ts";
import { replaceUsage, type Usage } from "./usage.ts";

// Small enough that pages get their turn on the embedded database's one connection.
const CALLS_PER_BATCH = 2000;
const SESSIONS_PER_BATCH = 200;

interface Claimed {
  id: string;
  calls: number;
  since: Date;
  /** The transaction that last wrote the row. */
  version: string;
  usage: Usage[];
  head: Head | null;
}

/** Row locks are the claim, so a worker that dies gives its sessions back at once. */
async function claimSessions(db: Db, until: Date, inHand: Set<string>): Promise<Claimed[]> {
  const sessions = await db.rows<Claimed>(sql`
    SELECT id, call_count AS calls, stale_since AS since, xmin::text AS version, usage,
      CASE WHEN diagnosis_version = ${DIAGNOSIS_VERSION} THEN head END AS head
    FROM sessions WHERE stale_since <= ${until} AND id <> ALL(${[...inHand]})
    ORDER BY stale_since LIMIT ${SESSIONS_PER_BATCH} FOR UPDATE SKIP LOCKED`);
  let calls = 0;
  const claimed: Claimed[] = [];
  for (const session of sessions) {
    // The other lane may have taken it while the query ran.
    if (inHand.has(session.id) || calls >= CALLS_PER_BATCH) continue;
    calls += session.calls - (session.head?.calls ?? 0);
    inHand.add(session.id);
    claimed.push(session);
  }
  return claimed;
}

/** Keeps the findings of the sessions that nothing has touched since they were read; the others stay stale. */
async function saveUnchanged(db: Db, claimed: Claimed[], findings: Findings[]): Promise<void> {
  const rows = await db.rows<Pick<Claimed, "id" | "version">>(
    sql`SELECT id, xmin::text AS version FROM sessions WHERE id = ANY(${claimed.map(({ id }) => id)})`,
  );
  const versions = new Map(rows.map(({ id, version }) => [id, version]));
  const sessions = claimed.filter(({ id, version }) => versions.get(id) === version);
  if (!sessions[0]) return;
  const kept = findings.filter((found) => sessions.some(({ id }) => id === found.id));
  await saveFindings(db, kept, sessions[0].since);
  await replaceUsage(
    db,
    sessions.flatMap((session) => session.usage),
    kept.flatMap((session) => session.usage),
  );
}

/** The sessions' calls, less those of their heads. */
async function loadTails(db: Db, sessions: Claimed[]): Promise<Map<string, StoredCall[]>> {
  const whole = sessions.flatMap(({ id, head }) => (head ? [] : id));
  const calls = await loadCalls(db, sql`c.session_id = ANY(${whole}) AND NOT c.expired`);
  const tails = groupBy(calls, ({ sessionId }) => sessionId);
  for (const { id, head } of sessions)
    if (head) tails.set(id, await loadCalls(db, sql`c.session_id = ${id} AND c.id >= ${head.from}`));
  return tails;
}

async function diagnose(db: Db, sessions: Claimed[], knowledge: CatalogKnowledge): Promise<Findings[]> {
  const tails = await loadTails(db, sessions);
  const handlings = await loadHandlings(db, [...tails.values()].flat());
  const findings: Findings[] = [];
  for (const session of sessions) {
    const found = findingsOf(session, tails.get(session.id) ?? [], knowledge, handlings);
    findings.push(...(found ? [found] : await diagnose(db, [{ ...session, head: null }], knowledge)));
    // Lets a server answer requests between sessions.
    await setImmediate();
  }
  return findings;
}

async function diagnoseBatch(db: Db, sessions: Claimed[]): Promise<void> {
  const stamp = await knowledgeStamp(db);
  const findings = await diagnose(db, sessions, await loadKnowledge(db));
  await db.transaction(async (writer) => {
    await writer.lock("catalog");
    // If a contract changed meanwhile, the sessions stay stale and the next batch takes them again.
    if (stamp === (await knowledgeStamp(writer))) await saveUnchanged(writer, sessions, findings);
  });
}

/** Diagnoses the sessions that were stale by `until`, batch by batch. */
export async function diagnoseStale(database: Db, until: Date, signal?: AbortSignal): Promise<void> {
  // The embedded database has one connection, so there no row lock keeps two lanes apart.
  const inHand = new Set<string>();
  const next = (): Promise<boolean> =>
    database.claiming(async (db) => {
      const sessions = await claimSessions(db, until, inHand);
      if (sessions.length === 0) return false;
      await diagnoseBatch(db, sessions).finally(() => {
        for (const { id } of sessions) inHand.delete(id);
      });
      return true;
    });
  await inLanes(next, signal);
}

/** After an upgrade that improved diagnosis, leaves every stored session to be diagnosed again. */
export async function markOutdatedSessions(db: Db): Promise<void> {
  await markSessionsStale(
    db,
    sql`SELECT id FROM sessions WHERE diagnosis_version < ${DIAGNOSIS_VERSION} AND stale_since IS NULL`,
  );
}
