import type { Call } from "../../calls/call.ts";
import { canonicalJson } from "../../calls/json.ts";
import { withoutDigests } from "../../calls/placeholders.ts";
import type { Db } from "../../db/db.ts";
import { arrayOf, insertRows, sql } from "../../db/sql.ts";
import type { ToolSchema } from "../../logs/events.ts";
import { distinctCalls, mergeCalls } from "../../logs/merge.ts";
import { joinCalls } from "../decisions/join.ts";
import { storeFragments } from "../tools/fragments.ts";
import { CALL_COLUMNS, loadCalls, type StoredCall, sessionIdOf } from "./rows.ts";
import { markSessions, type Placed, updateCalls } from "./update.ts";

export interface Stored {
  /** Where each call is, by key. */
  places: Map<string, { rowId: number; sessionId: string }>;
  newCalls: number;
}

/** The call as it should now be stored, or null when the new sighting adds nothing. */
function completed(
  { rowId: _row, sessionId: _session, expired, ...stored }: StoredCall,
  seen: Call,
): Call | null {
  if (expired) return null;
  const merged = mergeCalls(stored, seen);
  const changed = (Object.keys(merged) as (keyof Call)[]).filter((field) => merged[field] !== stored[field]);
  // Another key's marks are no news.
  const textOf = (call: Call): string => withoutDigests(canonicalJson(changed.map((field) => call[field])));
  return textOf(merged) === textOf(stored) ? null : merged;
}

/** Stores redacted calls, each once, and leaves their sessions to be diagnosed. `db` is a transaction. */
export async function storeCalls(db: Db, calls: Call[], schemas: ToolSchema[]): Promise<Stored> {
  await db.lock("calls");
  const unseen = distinctCalls(calls);
  const places: Stored["places"] = new Map();
  const sessions = new Map<string, { name: string; added: number }>();
  const ids = new Map<string, string>();
  const place = (call: Call, added: number): Placed => {
    const sessionId = ids.get(call.session) ?? sessionIdOf(call.session);
    ids.set(call.session, sessionId);
    sessions.set(sessionId, { name: call.session, added: added + (sessions.get(sessionId)?.added ?? 0) });
    return { sessionId, rowId: 0, ...call };
  };

  const changed: Placed[] = [];
  const left = new Set<string>();
  for (const stored of await loadCalls(db, sql`c.key = ANY(${arrayOf("text", [...unseen.keys()])})`)) {
    const merged = completed(stored, unseen.get(stored.key) ?? stored);
    unseen.delete(stored.key);
    // The call may move to the session that first made it, so the one that it leaves is stale too.
    if (merged) place(stored, -1);
    const placed = merged && place(merged, 1);
    if (placed) changed.push({ ...placed, rowId: stored.rowId });
    if (placed && placed.sessionId !== stored.sessionId) left.add(stored.sessionId);
    places.set(stored.key, { rowId: stored.rowId, sessionId: (placed ?? stored).sessionId });
  }
  const fresh = [...unseen.values()].map((call) => place(call, 1));

  if (sessions.size > 0) await markSessions(db, sessions);
  if (fresh.length > 0) {
    const rows = await db.rows<{ key: string; rowId: number; sessionId: string }>(
      sql`${insertRows("calls", fresh, CALL_COLUMNS)} RETURNING key, id AS "rowId", session_id AS "sessionId"`,
    );
    for (const row of rows) places.set(row.key, row);
  }
  if (changed.length > 0) await updateCalls(db, changed, [...left]);
  await joinCalls(
    db,
    [...fresh, ...changed].map((call) => Object.assign(call, { rowId: places.get(call.key)?.rowId ?? 0 })),
  );
  await storeFragments(db, [...fresh, ...changed], schemas);
  return { places, newCalls: fresh.length };
}
