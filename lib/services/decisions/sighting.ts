import type { Call } from "../../calls/call.ts";
import { invocationsOf } from "../../calls/invocation.ts";
import { canonicalJson } from "../../calls/json.ts";
import { programIndex } from "../../calls/launchers.ts";
import { withoutDigests } from "../../calls/placeholders.ts";
import { programName } from "../../calls/quote.ts";
import { groupBy } from "../../memo.ts";
import type { RuntimeCall } from "../../runtime/decision.ts";

/** What it takes to find a decision's call in a transcript. */
export interface Sighting {
  id: string;
  /** Epoch milliseconds. */
  time: number;
  adapter: string;
  call: RuntimeCall | null;
  rewritten: RuntimeCall | null;
}

export type Placed = Call & { rowId: number };

/** How far the clocks of a harness and a runtime may differ. */
export const SLACK_MS = 5000;
/** A call may wait for permission, or stand late in a long line. */
export const LONGEST_WAIT_MS = 600_000;
const USUAL_WAIT_MS = 60_000;

/** The key of a call that is known from its decision alone. */
export const ownKey = (decision: string): string => `d_${decision}`;
export const isOwnKey = (key: string): boolean => key.startsWith("d_");

/** A runtime and an import may have had different keys. */
const isSame = (a: string, b: string): boolean => withoutDigests(a) === withoutDigests(b);

/** How often the call can have put these words to a runtime. An expansion may be any word, in a loop too. */
function timesWritten(call: Call, words: RuntimeCall | null): number {
  if (!words) return 0;
  if ("line" in words) return Number(call.commands.some((line) => isSame(line, words.line)));
  if ("tool" in words) {
    return Number(
      words.tool.endsWith(`/${call.name}`) && isSame(canonicalJson(words.input), canonicalJson(call.input)),
    );
  }
  const argv = words.argv.slice(programIndex(words.argv));
  const program = programName(argv[0] ?? "");
  if (!call.commands.some((line) => line.includes(program))) return 0;
  return invocationsOf(call).reduce((times, written) => {
    if (!("argv" in written)) return times;
    const same =
      written.argv.length === argv.length &&
      written.tool === program &&
      argv.every(
        (word, at) => at === 0 || isSame(word, written.argv[at] ?? "") || written.expanding.includes(at),
      );
    return same ? times + (written.expanding.length > 0 ? Number.POSITIVE_INFINITY : 1) : times;
  }, 0);
}

/** A note also shows in the output of a script that ran the tool, or of `cat` on a log. Those are other calls. */
export function mayBeAbout(call: Call, words: RuntimeCall | null): boolean {
  if (!words || !("argv" in words)) return true;
  const program = programName(words.argv[programIndex(words.argv)] ?? "");
  return invocationsOf(call).some(({ tool }) => tool === program);
}

function isDuring(call: Call, time: number): boolean {
  if (call.time === null) return false;
  const wait = Math.min(call.durationMs ?? USUAL_WAIT_MS, LONGEST_WAIT_MS);
  return time >= call.time - SLACK_MS && time <= call.time + wait + SLACK_MS;
}

/**
 * Pairs decisions with the calls that hold the same words at the same time, the nearest first.
 * `taken` are the decisions that calls have already, so that a repeated command is paired once each.
 */
export function pairByWords(
  decisions: Sighting[],
  calls: Placed[],
  taken: (Sighting & { callId: number | null })[],
): Map<string, number> {
  const minuteOf = (time: number): number => Math.floor(time / 60_000);
  const byMinute = groupBy(decisions, ({ time }) => minuteOf(time));
  const candidates = calls.flatMap((call) => {
    if (call.time === null) return [];
    const near: Sighting[] = [];
    const last = minuteOf(call.time + LONGEST_WAIT_MS + SLACK_MS);
    for (let minute = minuteOf(call.time - SLACK_MS); minute <= last; minute++)
      near.push(...(byMinute.get(minute) ?? []).filter((decision) => isDuring(call, decision.time)));
    return near.flatMap((decision) => {
      // After a hook, a transcript may hold the line as it ran.
      const times = timesWritten(call, decision.call) || timesWritten(call, decision.rewritten);
      return times > 0 ? [{ call, decision, times, gap: Math.abs(decision.time - (call.time ?? 0)) }] : [];
    });
  });

  const seat = (callId: number | null, { adapter, call }: Sighting): string =>
    `${callId} ${adapter} ${JSON.stringify(call)}`;
  const seated = new Map<string, number>();
  const sit = (key: string): unknown => seated.set(key, (seated.get(key) ?? 0) + 1);
  for (const decision of taken) sit(seat(decision.callId, decision));
  const pairs = new Map<string, number>();
  for (const { call, decision, times } of candidates.sort((a, b) => a.gap - b.gap)) {
    const key = seat(call.rowId, decision);
    // A call that quotes another decision keeps a seat for it, though it has not arrived.
    const awaited = call.decision !== null && !taken.some(({ id }) => id === call.decision);
    if (pairs.has(decision.id) || (seated.get(key) ?? 0) + Number(awaited) >= times) continue;
    pairs.set(decision.id, call.rowId);
    sit(key);
  }
  return pairs;
}
