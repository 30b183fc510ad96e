import type { Call } from "../../calls/call.ts";
import { invocationsOf } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import { arrayOf, sql } from "../../db/sql.ts";
import { groupBy } from "../../memo.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { decide } from "../../runtime/decide.ts";
import type { Outcome, RuntimeCall, Step } from "../../runtime/decision.ts";
import { hintsFor, knowsCall } from "../../runtime/hints.ts";
import type { StoredCall } from "../calls/rows.ts";
import { bundleOf } from "../releases/stored.ts";
import { dryRefusal, loadTried } from "../trials/tried.ts";
import { type Effect, releasedRules } from "./hits.ts";
import { asRuntimeCall, environmentOf, withWords } from "./own-call.ts";
import { loadRemedies } from "./precaution.ts";
import { type Refusal, refusalOf } from "./refusal.ts";

/** What a runtime did with a call. */
export interface Handling {
  /** Null unless this catalog published it. */
  release: number | null;
  outcome: Outcome;
  steps: Step[];
  /** The call as it ran, where it was rewritten and that can be told. */
  ran: RuntimeCall | null;
  /** These two are known only with the release. */
  bundle?: Bundle;
  refusal?: Refusal;
}

/** What releases and decisions say of a batch of calls. */
export interface Handlings {
  of(call: StoredCall): Handling | undefined;
  /** The release that was current at a time; 0 before the first, and for undated calls. */
  eraAt(time: number | null): number;
  /** The tool of each released rule, and the ids of the retry rules. */
  tools: Map<string, string>;
  effects: Map<string, Effect>;
  /** The `default` and `quote` rules that are known to prevent a mistake. */
  remedies: Set<string>;
}

interface Decided extends Pick<Handling, "release" | "outcome" | "steps"> {
  callId: number;
  rewritten: RuntimeCall | null;
}

const REFUSAL = /sancho: (?:rejected: |Not run as written)/;
const NOTE = "sancho: assumed ";

/** Deciding is pure, so the release tells what became of a call whose decision never arrived. */
function replayed(call: Call, bundle: Bundle | undefined): Omit<Handling, "release"> {
  const environment = environmentOf(call);
  const decision = bundle && decide(bundle, asRuntimeCall(call), environment);
  const tagged = call.decision !== null;
  const failed = call.status !== "ok";
  let outcome: Outcome = "pass";
  // A failure without a note is the tool's own answer to the call as it was written.
  if ((tagged && call.output.includes(NOTE)) || (decision?.outcome === "rewrite" && !failed))
    outcome = "rewrite";
  if (tagged ? REFUSAL.test(call.output) : decision?.outcome === "reject" && failed) outcome = "reject";
  const agrees = decision?.outcome === outcome;
  const ran = agrees && outcome === "rewrite" ? decision : null;
  const hinted = bundle && call.status === "failed" && outcome !== "reject";
  const hints = hinted ? hintsFor(bundle, ran ?? asRuntimeCall(call), call.output, environment) : [];
  const advice = hints.map(
    ({ rule, advice, observed }): Step => ({ layer: "execute", rule, note: advice, observed }),
  );
  return { outcome, ran, steps: [...(agrees ? decision.steps : []), ...advice] };
}

/** A line may have met several runtimes: a hook and a wrapper, or a wrapper for each of its programs. */
function combined(call: Call, decided: Decided[], bundle: Bundle | undefined): Omit<Handling, "release"> {
  const outcomes = decided.map(({ outcome }) => outcome);
  const outcome = (["reject", "rewrite"] as const).find((each) => outcomes.includes(each)) ?? "pass";
  const rewritten = decided.find((decision) => decision.rewritten)?.rewritten ?? null;
  const onePart = rewritten && "argv" in rewritten && invocationsOf(call).length > 1;
  const ran = onePart ? bundle && decide(bundle, asRuntimeCall(call), environmentOf(call)) : rewritten;
  return { outcome, ran: ran ?? null, steps: decided.flatMap(({ steps }) => steps) };
}

export async function loadHandlings(db: Db, calls: StoredCall[]): Promise<Handlings> {
  const releases = await db.prisma.release.findMany({
    select: { number: true, createdAt: true, lastCallId: true },
    orderBy: { number: "desc" },
  });
  const ids = calls.map((call) => call.rowId);
  const rows = await db.rows<Decided>(sql`
    SELECT call_id AS "callId", release, outcome, steps, rewritten FROM decisions
    WHERE call_id = ANY(${arrayOf("int", ids)}) ORDER BY time, id`);
  const decisions = groupBy(rows, ({ callId }) => callId);
  const releaseOf = (call: StoredCall): number | null => {
    const decided = decisions.get(call.rowId);
    if (decided) return Math.max(...decided.map(({ release }) => release ?? 0)) || null;
    // A log's own word counts only for a release that existed when the call arrived.
    const named = call.release !== null && releases.find(({ number }) => number === call.release);
    return named && call.rowId > named.lastCallId ? named.number : null;
  };
  const numbers = [...new Set(calls.flatMap((call) => releaseOf(call) ?? []))];
  const files =
    numbers.length > 0 ? await db.prisma.release.findMany({ where: { number: { in: numbers } } }) : [];
  const bundles = new Map(files.map((release) => [release.number, bundleOf(release)]));
  const triedBy = await loadTried(db, calls);
  return {
    of(call) {
      const [release, decided] = [releaseOf(call), decisions.get(call.rowId)];
      if (release === null && !decided && call.decision === null) return undefined;
      const { bundle = bundles.get(release ?? 0), contract } = triedBy(call);
      // The note is only quoted, or comes from a tool that a script ran.
      if (!decided && bundle && !knowsCall(bundle, asRuntimeCall(call), environmentOf(call)))
        return { release: null, outcome: "pass", steps: [], ran: null };
      const { outcome, steps, ran } = decided ? combined(call, decided, bundle) : replayed(call, bundle);
      const refusal =
        outcome === "reject"
          ? bundle && refusalOf(call, steps, bundle)
          : contract && dryRefusal(ran ? withWords(call, ran) : call, contract);
      return { release, outcome, steps, ran, bundle, refusal };
    },
    eraAt: (time) =>
      (time !== null && releases.find(({ createdAt }) => createdAt.getTime() <= time)?.number) || 0,
    ...(numbers.length > 0 ? await releasedRules(db) : { tools: new Map(), effects: new Map() }),
    remedies: numbers.length > 0 ? await loadRemedies(db) : new Set(),
  };
}

/**
 * The call as the tool saw it, which is what its output speaks of. A refused one never reached the tool, and
 * is diagnosed only where strictness spoke in the tool's place.
 */
export function asItRan(call: StoredCall, handling: Handling | undefined): StoredCall {
  if (!handling) return call.release === null ? call : { ...call, release: null };
  const { release, outcome, ran, refusal } = handling;
  if (refusal?.strict) return { ...call, ...refusal.strict, release };
  if (outcome === "reject") return { ...call, release, status: "cancelled" };
  return ran ? withWords({ ...call, release }, ran) : { ...call, release };
}
