import type { Db } from "../../db/db.ts";
import { insertRows, sql } from "../../db/sql.ts";
import type { SessionMark } from "../../generated/prisma/client.ts";
import { RECENT_CALLS } from "../../logs/ledger.ts";
import { createRedactor, type Redactor } from "../../logs/redact.ts";
import { textsOf, withoutEchoes } from "../../logs/redact-call.ts";
import { secretsMarkedAs } from "../../logs/secrets/marked.ts";
import { groupBy, perValue } from "../../memo.ts";
import { loadCalls, sessionIdOf } from "../calls/rows.ts";
import { readSettings } from "../settings/settings.ts";
import { rewriteCalls } from "./rewrite.ts";

// A reader knows the secrets of what it reads, and no others. To carry them from one file or batch of a session to
// the next, the session's marks are kept, and with the key each word can be tested against them.

/** How many stored calls are searched for a secret that only now shows itself. */
const LOOK_BACK = 1000;

/** A call or a decision on its way in. `source` is its file's; what arrives live has none. */
export interface Newcomer {
  session: string;
  source: string | null;
  texts(): string[];
  marks: string[];
}

export async function keepMarks(db: Db, shown: SessionMark[]): Promise<void> {
  if (shown.length === 0) return;
  const distinct = new Map(shown.map((row) => [row.sessionId + row.mark, row]));
  await db.run(
    sql`${insertRows("session_marks", [...distinct.values()], {
      session_id: ["text", (row) => row.sessionId],
      mark: ["text", (row) => row.mark],
      source: ["text", (row) => row.source],
    })} ON CONFLICT (session_id, mark) DO UPDATE SET source = excluded.source`,
  );
}

/** The newcomers whose reader may not have known every secret of their session. */
function unguarded(newcomers: Newcomer[], held: SessionMark[]): Newcomer[] {
  const all = new Set([...held.map(({ mark }) => mark), ...newcomers.flatMap(({ marks }) => marks)]);
  return [...groupBy(newcomers, ({ source }) => source ?? "")].flatMap(([source, own]) => {
    if (source === "") return own;
    const known = new Set(held.flatMap((row) => (row.source === source ? row.mark : [])));
    let lastNew = 0;
    for (const [at, { marks }] of own.entries())
      for (const mark of marks) if (!known.has(mark) && known.add(mark)) lastNew = at;
    // A reader holds back only its recent calls.
    return known.size < all.size ? own : own.slice(0, Math.max(0, lastNew - RECENT_CALLS / 2));
  });
}

/**
 * Finds the secrets that newcomers and their sessions' stored calls know from each other, and redacts the stored.
 * Gives a redactor that knows them, if there are any: the one given, or a new one.
 * Call it under the lock on calls.
 */
export async function learnEchoes(
  db: Db,
  newcomers: Newcomer[],
  given?: Redactor,
): Promise<Redactor | undefined> {
  const sessions = groupBy(newcomers, ({ session }) => session);
  const idOf = perValue(sessionIdOf);
  const rows =
    await db.rows<SessionMark>(sql`SELECT session_id AS "sessionId", mark, source FROM session_marks
    WHERE session_id = ANY(${[...sessions.keys()].map((session) => idOf(session))})`);
  const shown = newcomers.flatMap(({ session, source, marks }) =>
    marks.map((mark) => ({ sessionId: idOf(session), mark, source: source ?? "" })),
  );
  if (rows.length + shown.length === 0) return undefined;
  await keepMarks(db, shown);
  const [heldBy, shownBy] = [rows, shown].map((some) => groupBy(some, ({ sessionId }) => sessionId));
  const begun = await db.rows<{ id: string }>(
    sql`SELECT id FROM sessions WHERE id = ANY(${shown.map(({ sessionId }) => sessionId)})`,
  );

  let redactor = given;
  for (const [session, own] of sessions) {
    const id = idOf(session);
    const held = heldBy?.get(id) ?? [];
    const marks = new Set(held.map(({ mark }) => mark));
    const fresh = new Set(shownBy?.get(id)?.flatMap(({ mark }) => (marks.has(mark) ? [] : mark)));
    if (marks.size + fresh.size === 0) continue;
    const recent = sql`SELECT id FROM calls WHERE session_id = ${id} ORDER BY id DESC LIMIT ${LOOK_BACK}`;
    const looksBack = fresh.size > 0 && begun.some((row) => row.id === id);
    const stored = looksBack ? await loadCalls(db, sql`c.id IN (${recent})`) : [];
    const secrets = [
      ...secretsMarkedAs(
        new Set([...marks, ...fresh]),
        unguarded(own, held).flatMap((each) => each.texts()),
      ),
      ...secretsMarkedAs(fresh, stored.flatMap(textsOf)),
    ];
    if (secrets.length === 0) continue;
    redactor ??= createRedactor((await readSettings(db)).redactTerms);
    const redact = redactor.of(session);
    for (const secret of secrets) redact.known?.add(secret);
    await rewriteCalls(db, redactor, stored, (calls) => calls.map((call) => withoutEchoes(call, redact)));
  }
  return redactor;
}
