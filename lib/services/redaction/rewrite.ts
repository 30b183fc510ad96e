import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import type { Redactor } from "../../logs/redact.ts";
import { type StoredCall, sessionIdOf } from "../calls/rows.ts";
import { markSessions, updateCalls } from "../calls/update.ts";
import { DECISIONS, redactColumns } from "./columns.ts";
import { rekeyCalls } from "./keys.ts";
import { redactQuotes } from "./quotes.ts";

/**
 * Replaces stored calls with what `redact` makes of them, and takes what `redactor` has learned of their sessions
 * out of all that quotes them. Gives the calls as they now are. Call it under the lock on calls.
 */
export async function rewriteCalls(
  db: Db,
  redactor: Redactor,
  stored: StoredCall[],
  redact: (calls: StoredCall[]) => StoredCall[],
): Promise<StoredCall[]> {
  const calls = redact(stored);
  const changes = stored.flatMap((was, at) => {
    const call = calls[at] ?? was;
    if (call === was || canonicalJson(call) === canonicalJson(was)) return [];
    // An expired call's totals are its session's, so it stays there.
    if (!call.expired && call.session !== was.session) call.sessionId = sessionIdOf(call.session);
    return { was, call };
  });
  if (changes.length === 0) return calls;
  const moved = changes.filter(({ was, call }) => was.sessionId !== call.sessionId);
  await markSessions(
    db,
    new Map(moved.map(({ call }) => [call.sessionId, { name: call.session, added: 0 }])),
  );
  const changed = changes.map(({ call }) => call);
  await updateCalls(db, changed, [...new Set(moved.map(({ was }) => was.sessionId))]);
  const keys = await rekeyCalls(db, changed);

  const sessions = new Set(changes.map(({ was }) => was.session));
  const secrets = [...sessions].flatMap((session) => redactor.of(session).known?.secrets ?? []);
  if (secrets.length > 0) {
    const theirs = sql`call_id = ANY(${changed.map(({ rowId }) => rowId)})`;
    await redactColumns(db, DECISIONS, redactor.knowing(secrets), theirs);
  }
  // Outside its session, a password that is a plain word is just that word.
  const telling = secrets.filter((secret) => !/^[A-Z]?[a-z_ -]+$|^[A-Z_]+$/.test(secret));
  const clean = redactor.knowing(telling);
  // A backtest's examples name their calls by key.
  if (telling.length + keys.size > 0) await redactQuotes(db, (text) => keys.get(text) ?? clean(text));
  return calls;
}
