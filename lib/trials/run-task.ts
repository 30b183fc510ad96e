import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { drainSpool } from "../adapters/spool.ts";
import { messageOf } from "../errors.ts";
import type { DecisionRecord } from "../runtime/record.ts";
import type { Agent } from "./agents/agent.ts";
import type { Task } from "./file.ts";
import { type Exit, failureOf, Processes } from "./processes.ts";
import type { Ending } from "./runs.ts";
import { type Setting, setStage } from "./stage.ts";

export interface Limits {
  seconds: number;
  calls: number;
}

export interface Outcome {
  ending: Ending;
  /** Null unless a check ran to its end. */
  passed: boolean | null;
  /** Why it did not pass. It may quote the agent, so it is shown and never stored. */
  why: string;
  tokens: number | null;
  durationMs: number;
  decisions: DecisionRecord[];
}

export interface Order {
  task: Task;
  /** Unique in the trial. */
  name: string;
  agent: Agent;
  limits: Limits;
  interrupt: AbortSignal;
}

const POLL_MS = 100;

/** Sets up, lets the agent work, and checks. Whatever happens, it leaves no process and gives the calls made. */
export async function runTask(
  setting: Setting,
  { task, name, agent, limits, interrupt }: Order,
): Promise<Outcome> {
  const processes = new Processes();
  const stage = setStage(setting, name, join(setting.root, name), processes.mark);
  const decisions = new Map<string, DecisionRecord>();
  const stopper = new AbortController();
  const { signal } = stopper;
  const stop = (ending: Ending, why: string) => (): void => stopper.abort({ ending, why });
  const onInterrupt = stop("interrupted", "");
  const tooMany = stop("too_many_calls", `The agent made more than ${limits.calls} calls.`);
  const spent = { tokens: null as number | null, durationMs: 0 };

  async function collect(): Promise<void> {
    await drainSpool(stage.spool, async (records) => {
      for (const record of records) decisions.set(record.id, record);
    });
    if (decisions.size > limits.calls) tooMany();
  }

  async function timed<Result>(what: string, ending: Ending, work: () => Promise<Result>): Promise<Result> {
    const timer = setTimeout(
      stop(ending, `${what} took more than ${limits.seconds} s.`),
      limits.seconds * 1000,
    );
    return work().finally(() => clearTimeout(timer));
  }

  const shell = (line: string) => (): Promise<Exit> =>
    processes.run(["/bin/sh", "-c", line], { cwd: stage.work, env: stage.bareEnv, signal });

  async function work(): Promise<void> {
    const started = Date.now();
    const addTokens = (tokens: number): void => {
      spent.tokens = (spent.tokens ?? 0) + tokens;
    };
    const working = agent({
      prompt: task.prompt,
      stage,
      processes,
      signal,
      addTokens,
      mostCalls: limits.calls,
      tooMany,
    });
    const ended = working.then(
      () => true,
      () => true,
    );
    while (!(await Promise.race([ended, sleep(POLL_MS, false)]))) await collect();
    spent.durationMs = Date.now() - started;
    await collect();
    await working;
    signal.throwIfAborted();
  }

  async function attempt(): Promise<Pick<Outcome, "ending" | "passed" | "why">> {
    const { setup, dry } = setting.plan;
    const prepared = setup && !dry ? await timed("The setup", "setup_failed", shell(setup)) : null;
    if (prepared && prepared.code !== 0)
      return { ending: "setup_failed", passed: null, why: failureOf("The setup", prepared) };
    await timed("The agent", "timed_out", work);
    if (!task.check || dry) return { ending: "finished", passed: null, why: "" };
    const checked = await timed("The check", "timed_out", shell(task.check));
    const passed = checked.code === 0;
    return { ending: "finished", passed, why: passed ? "" : failureOf("The check", checked) };
  }

  interrupt.addEventListener("abort", onInterrupt);
  const ended = await attempt().catch((error: unknown) => ({
    passed: null,
    ...((signal.reason ?? { ending: "crashed", why: messageOf(error) }) as Pick<Outcome, "ending" | "why">),
  }));
  interrupt.removeEventListener("abort", onInterrupt);
  await processes.stop();
  await collect();
  const inOrder = [...decisions.values()].sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return { ...ended, ...spent, decisions: inOrder };
}
