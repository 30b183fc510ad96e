import { z } from "zod";
import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import { expireSessions } from "./calls/expire.ts";
import { diagnoseStale, markOutdatedSessions } from "./diagnosis/diagnose-stale.ts";
import { closeImports } from "./imports/close.ts";
import { inLanes } from "./lanes.ts";
import { isRedactionDue } from "./redaction/stale.ts";
import { finishRedaction, redactStored } from "./redaction/stored.ts";
import type { Planner } from "./rules/refresh-proposals.ts";
import { markToolsStale } from "./tools/directory.ts";
import { absorbFragments } from "./tools/fragments.ts";
import { refreshPatterns, refreshTools } from "./tools/refresh.ts";
import { verb } from "./verb.ts";
import { isUnattended } from "./workers.ts";

/** Of the stale tools that are left, a lane takes this share at once: few statements for many, and none waits long. */
const SHARE_OF_TOOLS = 1 / 8;

interface Pending {
  now: Date;
  /** When the oldest unfinished work arose. */
  since: Date | null;
}

export async function pendingWork(db: Db): Promise<Pending> {
  // Rounded up, as the columns round.
  const [pending] = await db.rows<Pending>(sql`SELECT now() + interval '1 ms' AS now, least(
    (SELECT since FROM redaction),
    (SELECT min(stale_since) FROM contract_fragments),
    (SELECT min(stale_since) FROM sessions),
    (SELECT min(stale_since) FROM tools)) AS since`);
  if (!pending) throw new Error("A SELECT without FROM gave no row.");
  return pending;
}

const turns = new WeakMap<Db, Promise<unknown>>();

/** One at a time in a process, since on the embedded database no row lock would keep two from the same sessions. */
function diagnoseInTurn(db: Db, until: Date, signal?: AbortSignal): Promise<void> {
  const diagnosed = Promise.allSettled([turns.get(db)]).then(async () => {
    await absorbFragments(db);
    await diagnoseStale(db, until, signal);
  });
  turns.set(db, diagnosed);
  return diagnosed;
}

/** As much of `catchUp` as Triage needs to show new mistakes. It runs beside that, so as not to wait for proposals. */
export async function fileMistakes(db: Db, signal?: AbortSignal): Promise<void> {
  const { now, since } = await pendingWork(db);
  // What is being redacted again is diagnosed once that is done.
  if (!since || (await isRedactionDue(db))) return;
  await diagnoseInTurn(db, now, signal);
  const tools = await db.prisma.pattern.groupBy({ by: ["toolId"], where: { stale: true } });
  for (const { toolId } of tools) if (!signal?.aborted) await refreshPatterns(db, [toolId]);
}

/**
 * Does all the work that changes have left: redaction, contracts, diagnosis, patterns, proposals. What is left
 * to do is marked on the rows themselves, so this may be run at any time, by any number of
 * processes, and after any crash. It stops early when `signal` is aborted, and gives the time
 * since which work is still pending.
 */
export async function catchUp(db: Db, signal?: AbortSignal, planner?: Planner): Promise<Date | null> {
  const redacted = await redactStored(db, signal);
  const { now, since } = await pendingWork(db);
  if (since) {
    await diagnoseInTurn(db, now, signal);
    const tools = await db.rows<{ id: string }>(
      sql`SELECT id FROM tools WHERE stale_since <= ${now} ORDER BY random()`,
    );
    await inLanes(async () => {
      const ids = tools.splice(0, Math.ceil(tools.length * SHARE_OF_TOOLS)).map(({ id }) => id);
      if (ids.length > 0) await refreshTools(db, ids, planner, signal);
      return ids.length > 0;
    }, signal);
  }
  if (redacted && !signal?.aborted) await finishRedaction(db);
  const left = await pendingWork(db);
  await closeImports(db, left.since ?? left.now);
  return left.since;
}

/** What time and upgrades call for, rather than changes. It leaves work for `catchUp`. */
export async function tidyUp(db: Db): Promise<void> {
  await markOutdatedSessions(db);
  await expireSessions(db);
  const woken = await db.prisma.pattern.findMany({
    where: { review: "snoozed", snoozedUntil: { lte: new Date() } },
    select: { toolId: true },
  });
  await markToolsStale(
    db,
    woken.map(({ toolId }) => toolId),
  );
}

export const getStatus = verb({
  summary: "Whether diagnosis and proposals are up to date",
  needs: "read",
  input: z.object({}),
  output: z.object({
    now: z.iso.datetime(),
    pendingSince: z.iso.datetime().nullable(),
    staleSessions: z.number(),
    unattended: z.boolean().describe("Work is waiting, and no server or worker does jobs"),
  }),
  async run({ db }) {
    const { now, since } = await pendingWork(db);
    const staleSessions = await db.prisma.session.count({ where: { staleSince: { not: null } } });
    const unattended = since !== null && (await isUnattended(db));
    return { unattended, now: now.toISOString(), pendingSince: since?.toISOString() ?? null, staleSessions };
  },
});
