import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { type Call, compareCalls } from "../../lib/calls/call.ts";
import { shellInvocations } from "../../lib/calls/invocation.ts";
import { probeContract } from "../../lib/contracts/probe.ts";
import { packagePath } from "../../lib/package-root.ts";
import { proposeRules } from "../../lib/rules/propose.ts";
import { BUNDLE_FORMAT, type Bundle } from "../../lib/runtime/bundle.ts";
import { decide } from "../../lib/runtime/decide.ts";
import {
  type Contracts,
  evidenceOf,
  readSessions,
  recommendedRules,
  revealedContracts,
  type Tally,
} from "./learn.ts";

const PROGRAM = packagePath("examples", "tracker", "tracker");

const rightCallSchema = z.object({ id: z.string(), right: z.string().nullable() });

/** `state` is the stored data; null stands for the seed. */
interface Outcome {
  code: number | null;
  output: string;
  state: string | null;
}

type Runner = (argv: string[], state: string | null) => Outcome;

const argvOf = (line: string): string[] => shellInvocations(line)[0]?.argv ?? [];

function runnerIn(folder: string): Runner {
  const file = join(folder, "tracker.json");
  const known = new Map<string, Outcome>();
  return (argv, state) => {
    const key = JSON.stringify([argv, state]);
    const seen = known.get(key);
    if (seen) return seen;
    if (state === null) rmSync(file, { force: true });
    else writeFileSync(file, state);
    const env = { ...process.env, TRACKER_DB: file };
    const { status, stdout, stderr, error } = spawnSync("python3", [PROGRAM, ...argv.slice(1)], {
      env,
      encoding: "utf8",
    });
    if (error) throw error;
    const outcome = {
      code: status,
      output: stdout + stderr,
      state: existsSync(file) ? readFileSync(file, "utf8") : null,
    };
    known.set(key, outcome);
    return outcome;
  };
}

function bundleFrom(sessions: Call[][], contracts: Contracts): Bundle {
  const rules = evidenceOf(sessions, contracts).flatMap((evidence) =>
    recommendedRules(proposeRules(evidence, [])),
  );
  const tools = [...contracts].map(([name, contract]) => ({ name, contract }));
  return { format: BUNDLE_FORMAT, catalog: "bench", release: 1, tools, rules };
}

/** Replays one run from the seed, and at each mistake forks the stored state for the two calls to compare. */
function scoreRun(
  calls: Call[],
  bundle: Bundle,
  rightCalls: Map<string | null, string | null>,
  execute: Runner,
  tally: Tally,
): void {
  let state: string | null = null;
  for (const call of calls.toSorted(compareCalls)) {
    const argv = argvOf(call.commands[0] ?? "");
    const decision = decide(bundle, { argv });
    if (call.status === "ok") {
      tally.working++;
      if (decision.outcome !== "pass") tally.changed++;
      state = execute(argv, state).state;
    }
    const right = rightCalls.get(call.id);
    if (right === undefined) continue;
    tally.mistakes++;
    if (decision.outcome !== "rewrite") continue;
    const got = execute(decision.argv, state);
    if (right !== null && JSON.stringify(got) === JSON.stringify(execute(argvOf(right), state)))
      tally.absorbed++;
    else if (got.code === 0) tally.wrong = (tally.wrong ?? 0) + 1;
  }
}

/** Leaves each run out in turn: once with the contract that the other runs reveal, once with a probed one. */
export async function scoreTracker(): Promise<{ revealed: Tally; probed: Tally }> {
  const runs = await readSessions([packagePath("examples", "tracker", "calls.jsonl")]);
  const lines = readFileSync(join(import.meta.dirname, "right-calls.jsonl"), "utf8")
    .trim()
    .split("\n");
  const rightCalls = new Map(
    lines.map((line) => rightCallSchema.parse(JSON.parse(line))).map(({ id, right }) => [id, right]),
  );
  const { contract } = await probeContract(["python3", PROGRAM], { tool: "tracker" });
  const folder = mkdtempSync(join(tmpdir(), "sancho-bench-"));
  const execute = runnerIn(folder);
  const leaveOneOut = (contractsOf: (seen: Call[][]) => Contracts): Tally => {
    const tally = { mistakes: 0, absorbed: 0, wrong: 0, working: 0, changed: 0 };
    for (const unseen of runs) {
      const seen = runs.filter((run) => run !== unseen);
      scoreRun(unseen, bundleFrom(seen, contractsOf(seen)), rightCalls, execute, tally);
    }
    return tally;
  };
  try {
    return {
      revealed: leaveOneOut(revealedContracts),
      probed: leaveOneOut(() => new Map([["tracker", contract]])),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
