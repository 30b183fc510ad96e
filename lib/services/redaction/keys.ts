import type { Call } from "../../calls/call.ts";
import { canonicalJson } from "../../calls/json.ts";
import { keyedMarksIn, keyOfMark, MARK, withoutDigests } from "../../calls/placeholders.ts";
import type { Db } from "../../db/db.ts";
import { given, type Sql, sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import { groupBy, perValue } from "../../memo.ts";
import { loadCalls, type StoredCall } from "../calls/rows.ts";
import { markCallsChanged } from "../diagnosis/stale.ts";

// A key that digests a call's text would let a reader of the database test guesses at a secret in it. Such a call is
// stored under its place instead: its session, and its id or time. Calls of one place are told apart by their texts,
// where a mark matches anything, so that neither another key nor a better redaction counts one twice.

const UNNAMED = /^(?:api|session-[\da-f]{12})$/;
const GAP = new RegExp(`${MARK}|…\\[cut \\d+\\]…`);

/** Digits sort alike under every collation, so a range of the keys' index finds a place. */
const digits = (value: unknown): string =>
  String(Number.parseInt(digest(JSON.stringify(value), 12), 16)).padStart(15, "0");

/** A dated call that names no session is the same call in any file. */
const ownerOf = ({ session, time }: Call): string | null =>
  time !== null && UNNAMED.test(session) ? null : session;
const scopeOf = (owner: string | null): string => `v_${digits(owner)}`;
const placeOf = (call: Call): string =>
  scopeOf(ownerOf(call)) + digits(ownerOf(call) === null ? [call.id, call.time] : (call.id ?? call.time));

/** After its place, a key says whether the call was redacted again once stored, and then numbers it. */
const PLACE_LENGTH = 32;
const keyAt = (place: string, again: boolean, number: number): string =>
  `${place}${Number(again)}${String(number).padStart(7, "0")}`;
const isRedactedAgain = (key: string): boolean => key[PLACE_LENGTH] === "1";

const ranges = (prefixes: Iterable<string>): Sql =>
  given([...prefixes], {
    prefix: ["text", (prefix) => prefix],
    last: ["text", (prefix) => prefix.padEnd(PLACE_LENGTH + 8, "9")],
  });

const inputOf = (call: Call): string => [call.name, ...call.commands, canonicalJson(call.input)].join("\n");

/** Without an id, the result is part of the key. */
const marksOf = (call: Call): string[] => keyedMarksIn(inputOf(call) + (call.id === null ? call.output : ""));

const digestsSecret = (call: Call): boolean =>
  call.key.startsWith("k_") && !call.keyHoldsNoText && marksOf(call).length > 0;

/** Whether `text` could have been redacted and cut to `redacted`. */
function covers(redacted: string, text: string): boolean {
  const [first = "", ...rest] = redacted.split(GAP);
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return redacted === text;
  let at = first.length;
  for (const piece of rest) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Releases have cut long texts at slightly different places, so only their beginnings are compared. */
function textsAgree(a: string, b: string): boolean {
  const [left = "", right = ""] = [a, b].map((text) =>
    // A number that was a secret has become a string.
    text.replaceAll('"', "").replace(/.{0,50}…\[cut \d+\]….*/s, "…[cut 0]…"),
  );
  return covers(left, right) || covers(right, left);
}

/** Under one key and one redaction, other marks mean other secrets. */
function secretsDiffer(stored: Call, seen: Call): boolean {
  if (isRedactedAgain(stored.key) || withoutDigests(inputOf(stored)) !== withoutDigests(inputOf(seen)))
    return false;
  const [ours, theirs] = [marksOf(stored), marksOf(seen)];
  return (
    ours.length === theirs.length &&
    ours.some((mark, at) => mark !== theirs[at] && keyOfMark(mark) === keyOfMark(theirs[at] ?? ""))
  );
}

type Candidate = Call & Partial<StoredCall>;

function mayBeSame(stored: Candidate, seen: Call): boolean {
  // A call with no mark, id or time has too little to go by, unless it stands where the stored one did.
  const isVague = seen.id === null && seen.time === null && (stored.expired || !digestsSecret(seen));
  if (isVague && stored.position !== seen.position) return false;
  if (stored.expired) return true;
  if (!textsAgree(inputOf(stored), inputOf(seen)) || secretsDiffer(stored, seen)) return false;
  if (seen.id !== null || stored.status === "unknown" || seen.status === "unknown") return true;
  return stored.exitCode === seen.exitCode && textsAgree(stored.output.trim(), seen.output.trim());
}

async function loadPlaces(db: Db, calls: Call[]): Promise<Map<string, Candidate[]>> {
  const stored = await loadCalls(
    db,
    sql`c.id = ANY(ARRAY(SELECT placed.id FROM ${ranges(new Set(calls.map(placeOf)))},
      LATERAL (SELECT id FROM calls WHERE key BETWEEN given.prefix AND given.last OFFSET 0) placed))`,
  );
  stored.sort((a, b) => a.rowId - b.rowId);
  return groupBy<Candidate>(stored, ({ key }) => key.slice(0, PLACE_LENGTH));
}

function addTo(places: Map<string, Candidate[]>, call: Call, again: boolean): string {
  const place = placeOf(call);
  const others = places.get(place) ?? [];
  const last = others.reduce((most, { key }) => Math.max(most, Number(key.slice(PLACE_LENGTH + 1))), 0);
  const key = keyAt(place, again, last + 1);
  others.push({ ...call, key });
  places.set(place, others);
  return key;
}

/** Moves stored calls, which have just shown a secret or changed their session, to the keys of their places. Gives each new key by the old. */
export async function rekeyCalls(
  db: Db,
  calls: StoredCall[],
  leaks = digestsSecret,
): Promise<Map<string, string>> {
  const moving = calls.filter((call) =>
    call.key.startsWith("v_") ? !call.key.startsWith(`${placeOf(call)}1`) : leaks(call),
  );
  if (moving.length === 0) return new Map();
  const places = await loadPlaces(db, moving);
  const moved = moving.map((call) => ({ call, key: addTo(places, call, true) }));
  const moves = given(moved, {
    id: ["int", ({ call }) => call.rowId],
    session_id: ["text", ({ call }) => call.sessionId],
    was: ["text", ({ call }) => call.key],
    key: ["text", ({ key }) => key],
  });
  await db.run(sql`UPDATE calls c SET key = given.key FROM ${moves} WHERE c.id = given.id`);
  await db.run(sql`UPDATE mistakes m SET call_key = given.key FROM ${moves} WHERE m.call_id = given.id`);
  // Version 0.1 named a reply after its first call's key.
  await db.run(sql`UPDATE calls c SET batch = given.key FROM ${moves}
    WHERE c.session_id = given.session_id AND c.batch = given.was`);
  await markCallsChanged(
    db,
    moving.map(({ rowId }) => rowId),
  );
  return new Map(moved.map(({ call, key }) => [call.key, key]));
}

/** Calls that came together. `source` is their file's; calls that arrive live have none. */
export interface Arrival {
  source: string | null;
  calls: Call[];
}

/** The calls that hold a secret, and those that may have been stored with one that their reader did not see. */
async function concerned(db: Db, arrivals: Arrival[]): Promise<Call[]> {
  const hashed = arrivals.flatMap(({ calls }) => calls.filter(({ key }) => key.startsWith("k_")));
  if (hashed.length === 0) return [];
  const scope = perValue(scopeOf);
  const used = await db.rows<{ prefix: string }>(sql`
    SELECT prefix FROM ${ranges(new Set(hashed.map((call) => scope(ownerOf(call)))))},
      LATERAL (SELECT FROM calls WHERE key BETWEEN given.prefix AND given.last ORDER BY key LIMIT 1) placed`);
  const scopes = new Set(used.map(({ prefix }) => prefix));
  return hashed.filter((call) => scopes.has(scope(ownerOf(call))) || digestsSecret(call));
}

/** The key under which to store each call whose own will not do. Call it under the lock on calls. */
export async function safeKeys(db: Db, arrivals: Arrival[]): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  const calls = new Map((await concerned(db, arrivals)).map((call) => [call.key, call]));
  if (calls.size === 0) return keys;
  const stored = await loadCalls(db, sql`c.key = ANY(${[...calls.keys()]})`);
  const leaking = stored.filter(({ key }) => digestsSecret(calls.get(key) as Call));
  const moved = await rekeyCalls(db, leaking, () => true);
  for (const { key } of stored) keys.set(key, moved.get(key) ?? key);

  const places = await loadPlaces(db, [...calls.values()]);
  for (const { source, calls: own } of arrivals) {
    // Repeats are distinct, so one arrival, or one file, answers to each stored call once.
    const taken = new Set(own.map(({ key }) => keys.get(key)));
    const unpaired = (): Call[] => own.filter(({ key }) => calls.has(key) && !keys.has(key));
    const pair = (call: Call, fits: (candidate: Candidate) => boolean): void => {
      const twin = places
        .get(placeOf(call))
        ?.find((each) => !taken.has(each.key) && fits(each) && mayBeSame(each, call));
      if (twin) taken.add(keys.set(call.key, twin.key).get(call.key));
    };
    for (const call of unpaired()) pair(call, ({ position }) => position === call.position);
    const others = unpaired().flatMap((call) => places.get(placeOf(call)) ?? []);
    const supplied = source !== null && others.length > 0 ? await suppliedBy(db, source) : new Set();
    for (const call of unpaired()) pair(call, ({ rowId }) => !supplied.has(rowId));
    for (const call of unpaired()) if (digestsSecret(call)) keys.set(call.key, addTo(places, call, false));
  }
  return keys;
}

async function suppliedBy(db: Db, sourceId: string): Promise<Set<number | undefined>> {
  const batches = await db.prisma.sourceBatch.findMany({ where: { sourceId }, select: { callIds: true } });
  return new Set(batches.flatMap(({ callIds }) => callIds));
}
