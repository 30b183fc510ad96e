import type { Bundle } from "../../runtime/bundle.ts";
import type { ArgvCall } from "../../runtime/decision.ts";
import { invocationHints, knowsInvocation } from "../../runtime/execute.ts";
import { decideInvocation } from "../../runtime/invocation.ts";
import { localEnvironment } from "../environment.ts";
import { type Destination, prepareRecord, spoolDecisions } from "../recorder.ts";
import { type Result, Ruling } from "../ruling.ts";
import { leaveStderrAlone, say } from "../stderr.ts";
import type { Caller } from "./caller.ts";
import { findProgram } from "./find-program.ts";
import { handOverLine } from "./launcher.ts";
import { type Run, runProgram } from "./run-program.ts";
import { type Ending, exitCodeOf, ignoreSignals } from "./signals.ts";
import { repeatableInput } from "./stdin.ts";
import { watchdogsGone } from "./watchdog.ts";

const ARGV_JUDGE = { knows: knowsInvocation, decide: decideInvocation, hints: invocationHints };

function resultOf(run: Run): Result {
  const exitCode = exitCodeOf(run);
  if (exitCode === 0) return { status: "ok", exitCode };
  const stopped = run.interrupted || run.signal === "SIGINT" || run.signal === "SIGPIPE";
  return { status: stopped ? "cancelled" : "failed", exitCode, output: run.output };
}

export function ruleOn(bundle: Bundle | null, argv: string[], destination: Destination): Ruling<ArgvCall> {
  return Ruling.always({ argv }, ARGV_JUDGE, {
    bundle,
    adapter: "wrapper",
    environment: localEnvironment(),
    record: (draft) => spoolDecisions(destination, [draft]),
  });
}

/** Runs a decided command line, and records it with its result. */
export async function wrap(
  ruling: Ruling<ArgvCall>,
  caller: Caller,
  destination: Destination,
): Promise<Ending> {
  const { note, decision } = ruling;
  if (note) say(note);
  if (decision.outcome === "reject") {
    ruling.close();
    return { code: 1, signal: null };
  }
  leaveStderrAlone();
  ignoreSignals(caller.ignored);
  const { hint, retry } = ruling.mayFollowUp();
  const input = retry ? repeatableInput(decision.argv) : null;
  const options = {
    caller,
    // A named session is read for its errors.
    readsTerminal: hint || retry || destination.session !== undefined,
    input,
    meanwhile: () => prepareRecord(destination, ruling.draft()),
  };
  const { last, result } = await ruling.run({
    attempt: () => runProgram(decision.argv, options),
    resultOf,
    canRepeat: () => input?.canRepeat() ?? false,
    announce: say,
  });
  const remark = ruling.close(result);
  if (remark) say(last.output === "" || last.output.endsWith("\n") ? remark : `\n${remark}`);
  await watchdogsGone();
  return last;
}

/** The shell line with which a shim ends a decided call by itself; null where a rule needs the call's result. */
export function handOver(ruling: Ruling<ArgvCall>, caller: Caller): string | null {
  const { argv, outcome } = ruling.decision;
  const { file, env } = findProgram(argv, caller.env);
  const { hint, retry } = ruling.mayFollowUp();
  if (outcome !== "reject" && (hint || retry || !file)) return null;
  if (ruling.note) say(ruling.note);
  ruling.close();
  return file && outcome !== "reject" ? handOverLine({ file, argv, env }, caller) : "exit 1";
}
