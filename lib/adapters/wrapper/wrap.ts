import type { Bundle } from "../../runtime/bundle.ts";
import { invocationHints, knowsInvocation } from "../../runtime/execute.ts";
import { decideInvocation } from "../../runtime/invocation.ts";
import { localEnvironment } from "../environment.ts";
import { type Destination, spoolDecisions } from "../recorder.ts";
import { type Result, Ruling } from "../ruling.ts";
import { say } from "../stderr.ts";
import { type Run, runProgram } from "./run-program.ts";
import { type Ending, exitCodeOf } from "./signals.ts";
import { repeatableInput } from "./stdin.ts";

const ARGV_JUDGE = { knows: knowsInvocation, decide: decideInvocation, hints: invocationHints };

function resultOf(run: Run): Result {
  const exitCode = exitCodeOf(run);
  if (exitCode === 0) return { status: "ok", exitCode };
  const stopped = run.interrupted || run.signal === "SIGINT" || run.signal === "SIGPIPE";
  return { status: stopped ? "cancelled" : "failed", exitCode, output: run.output };
}

/** Decides a command line, runs it, and records both. */
export async function wrap(bundle: Bundle | null, argv: string[], destination: Destination): Promise<Ending> {
  const ruling = Ruling.always({ argv }, ARGV_JUDGE, {
    bundle,
    adapter: "wrapper",
    environment: localEnvironment(),
    record: (draft) => spoolDecisions(destination, [draft]),
  });
  const { note } = ruling;
  if (note) say(note);
  if (ruling.decision.outcome === "reject") {
    ruling.close();
    return { code: 1, signal: null };
  }
  const { hint, retry } = ruling.mayFollowUp();
  const input = retry ? repeatableInput(ruling.decision.argv) : null;
  const watch = hint || retry ? "rules" : "record";
  const { last, result } = await ruling.run({
    attempt: () => runProgram(ruling.decision.argv, { watch, feed: input?.feed }),
    resultOf,
    canRepeat: () => input?.canRepeat() ?? false,
    announce: say,
  });
  const remark = ruling.close(result);
  if (remark) say(last.output === "" || last.output.endsWith("\n") ? remark : `\n${remark}`);
  return last;
}
