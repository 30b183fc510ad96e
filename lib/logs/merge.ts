import type { Call } from "../calls/call.ts";
import { canonicalJson, compareText } from "../calls/json.ts";
import { keyedMarksIn } from "../calls/placeholders.ts";

type Field = keyof Call;
type Rank = (call: Call) => (number | string)[];

const STATUS_RANK = { unknown: 0, ok: 1, cancelled: 2, failed: 3 };
/** Formats that do not say which harness ran. */
const NEUTRAL_HARNESSES = new Set(["agent", "mcp"]);

const size = (value: unknown): number => canonicalJson(value).length;
/** Of two sightings of a text, the one that knew of more secrets is kept. */
const secretsIn = (text: string): number => keyedMarksIn(text).length;

/**
 * Fields that belong together are taken from one sighting. Each group is ranked by its own fields alone
 * and in a total order, which is what makes the merge the same in any order.
 */
const GROUPS: [Field[], Rank][] = [
  [
    ["status", "output", "outputSize", "outputCut"],
    (call) => [
      -STATUS_RANK[call.status],
      -call.outputSize,
      -(call.outputCut ?? 0),
      -secretsIn(call.output),
      -call.output.length,
    ],
  ],
  [
    ["server", "name", "commands", "input"],
    (call) => [
      // `mcp` stands for a server whose name is not known.
      call.server === null ? 2 : Number(call.server === "mcp"),
      -secretsIn(JSON.stringify([call.commands, call.input])),
      -size(call.commands) - (call.input === null ? 0 : size(call.input)),
    ],
  ],
  [
    ["time", "session", "position", "batch"],
    (call) => [call.time ?? Number.MAX_VALUE, call.session, call.batch === null ? 1 : 0, call.position],
  ],
  [["fields"], (call) => [call.fields ? 0 : 1]],
  [["remote"], (call) => [call.remote ? 0 : 1]],
  [["harness"], (call) => [NEUTRAL_HARNESSES.has(call.harness) ? 1 : 0]],
  [["release", "decision"], (call) => [call.decision === null ? 1 : 0, -(call.release ?? -1)]],
  ...(["id", "agent", "harnessVersion", "model", "project"] as const).map((field): [Field[], Rank] => [
    [field],
    (call) => [call[field] === null ? 1 : 0],
  ]),
  ...(["exitCode", "durationMs", "tokens"] as const).map((field): [Field[], Rank] => [
    [field],
    (call) => [call[field] === null ? 1 : 0, -Math.abs(call[field] ?? 0)],
  ]),
];

function better(a: Call, b: Call, fields: Field[], rank: Rank): Call {
  const [left, right] = [rank(a), rank(b)];
  for (const [index, value] of left.entries()) {
    const other = right[index] ?? value;
    if (value !== other) return value < other ? a : b;
  }
  const text = (call: Call): string => canonicalJson(fields.map((field) => call[field]));
  return compareText(text(a), text(b)) <= 0 ? a : b;
}

/** Joins two sightings of one key. Commutative, associative and idempotent, so imports may come in any order. */
export function mergeCalls(a: Call, b: Call): Call {
  const merged = { ...a };
  for (const [fields, rank] of GROUPS) {
    if (fields.every((field) => a[field] === b[field]) || better(a, b, fields, rank) === a) continue;
    Object.assign(merged, Object.fromEntries(fields.map((field) => [field, b[field]])));
  }
  return merged;
}

/** Each call once, by its key. */
export function distinctCalls(calls: Call[]): Map<string, Call> {
  const byKey = new Map<string, Call>();
  for (const call of calls) {
    const twin = byKey.get(call.key);
    byKey.set(call.key, twin ? mergeCalls(twin, call) : call);
  }
  return byKey;
}
