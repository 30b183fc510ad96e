import type { Db } from "../../db/db.ts";
import { given, insertRows, type Sql, sql } from "../../db/sql.ts";
import { findDecisionTag } from "../../runtime/record.ts";
import { removeCalls } from "../calls/remove.ts";
import { loadCalls } from "../calls/rows.ts";
import { markCallsChanged } from "../diagnosis/stale.ts";
import {
  isOwnKey,
  LONGEST_WAIT_MS,
  mayBeAbout,
  type Placed,
  pairByWords,
  type Sighting,
  SLACK_MS,
} from "./sighting.ts";

// A call is counted once whichever comes first, its decision or its transcript. Both roads hold the
// "calls" lock, so the later always sees the earlier.

type Stored = Sighting & { callId: number | null };

function loadSightings(db: Db, where: Sql): Promise<Stored[]> {
  return db.rows(sql`
    SELECT id, round(date_part('epoch', time) * 1000) AS time, adapter, call, rewritten,
      call_id AS "callId" FROM decisions WHERE ${where}`);
}

/** Gives each decision to its transcript's call, and takes back whatever it had counted by itself. */
async function link(db: Db, pairs: Map<string, number>): Promise<void> {
  if (pairs.size === 0) return;
  const moved = await db.rows<{ own: number | null }>(sql`
    UPDATE decisions d SET call_id = given.call_id, joined = true
    FROM ${given([...pairs], { id: ["text", ([id]) => id], call_id: ["int", ([, callId]) => callId] })}, decisions was
    WHERE d.id = given.id AND was.id = d.id RETURNING was.call_id AS own`);
  await db.run(sql`DELETE FROM hits WHERE decision_id = ANY(${[...pairs.keys()]})`);
  await markCallsChanged(db, [...pairs.values()]);
  const twins = moved.flatMap(({ own }) => own ?? []);
  if (twins.length > 0) await removeCalls(db, twins);
}

/** By the harness's own id for the call, or else by the id that a note quotes. */
async function linkByIds(db: Db, which: Sql): Promise<void> {
  const rows = await db.rows<
    Pick<Sighting, "id" | "call"> & { named: number | null; quoting: number | null }
  >(sql`
    SELECT d.id, d.call, c.id AS named, t.call_id AS quoting
    FROM decisions d LEFT JOIN calls c ON c.key = d.call_key LEFT JOIN decision_tags t ON t.decision_id = d.id
    WHERE NOT d.joined AND (${which}) AND (c.id IS NOT NULL OR t.call_id IS NOT NULL)`);
  if (rows.length === 0) return;
  const quoting = await loadCalls(db, sql`c.id = ANY(${rows.flatMap((row) => row.quoting ?? [])})`);
  const calls = new Map<number | null, Placed>(quoting.map((call) => [call.rowId, call]));
  const pairs = rows.flatMap(({ id, call: words, named, quoting }) => {
    const call = calls.get(quoting);
    const callId = named ?? (call && mayBeAbout(call, words) ? call.rowId : null);
    return callId === null ? [] : [[id, callId] as const];
  });
  await link(db, new Map(pairs));
}

async function linkByWords(db: Db, decisions: Sighting[], calls: Placed[]): Promise<void> {
  if (decisions.length === 0 || calls.length === 0) return;
  const taken = await loadSightings(db, sql`joined AND call_id = ANY(${calls.map((call) => call.rowId)})`);
  await link(db, pairByWords(decisions, calls, taken));
}

/** The times, as runs without a long pause, widened by `before` and `after`. */
function spans(times: number[], before: number, after: number): Sql {
  const runs: [number, number][] = [];
  for (const time of times.toSorted((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && time - before <= last[1]) last[1] = time + after;
    else runs.push([time - before, time + after]);
  }
  return given(runs, {
    first: ["timestamptz", ([first]) => new Date(first)],
    last: ["timestamptz", ([, last]) => new Date(last)],
  });
}

const tagsIn = (call: Placed): string[] =>
  call.decision === null
    ? []
    : [call.decision, ...call.output.split("\n").flatMap((line) => findDecisionTag(line)?.decision ?? [])];

/** For calls that have just been stored or completed. */
export async function joinCalls(db: Db, stored: Placed[]): Promise<void> {
  const calls = stored.filter((call) => !isOwnKey(call.key));
  if (calls.length === 0) return;
  const tags = calls.flatMap((call) => tagsIn(call).map((id) => ({ id, callId: call.rowId })));
  if (tags.length > 0) {
    const insert = insertRows("decision_tags", tags, {
      decision_id: ["text", (tag) => tag.id],
      call_id: ["int", (tag) => tag.callId],
    });
    await db.run(sql`${insert} ON CONFLICT DO NOTHING`);
  }
  if ((await db.rows(sql`SELECT FROM decisions WHERE NOT joined LIMIT 1`)).length === 0) return;
  await linkByIds(
    db,
    sql`d.id = ANY(${tags.map((tag) => tag.id)}) OR d.call_key = ANY(${calls.map((call) => call.key)})`,
  );
  const times = calls.flatMap((call) => call.time ?? []);
  const near = await loadSightings(
    db,
    sql`id IN (SELECT d.id FROM ${spans(times, SLACK_MS, LONGEST_WAIT_MS + SLACK_MS)}
      JOIN decisions d ON NOT d.joined AND d.time BETWEEN given.first AND given.last WHERE d.call_key IS NULL)`,
  );
  await linkByWords(db, near, calls);
}

/** For decisions that have just been stored. Gives the ids of those that no transcript holds. */
export async function joinDecisions(db: Db, ids: string[]): Promise<Set<string>> {
  await linkByIds(db, sql`d.id = ANY(${ids})`);
  const left = await loadSightings(db, sql`id = ANY(${ids}) AND NOT joined AND call_key IS NULL`);
  const times = left.map((decision) => decision.time);
  // Calls have no index on time, so their sessions lead to them. A stale session's times are not final.
  const calls = await loadCalls(
    db,
    sql`c.id IN (
      SELECT near.id FROM ${spans(times, LONGEST_WAIT_MS + SLACK_MS, SLACK_MS)}
      JOIN sessions o ON o.stale_since IS NOT NULL OR (o.ended_at >= given.first AND o.started_at <= given.last)
      JOIN calls near ON near.session_id = o.id AND near.time BETWEEN given.first AND given.last
      WHERE NOT starts_with(near.key, 'd_'))`,
  );
  await linkByWords(db, left, calls);
  const alone = await db.rows<{ id: string }>(
    sql`SELECT id FROM decisions WHERE id = ANY(${ids}) AND NOT joined`,
  );
  return new Set(alone.map(({ id }) => id));
}
