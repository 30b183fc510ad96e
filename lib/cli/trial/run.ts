import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, RouteInput } from "../../api/client.ts";
import { isSanchoError, messageOf, SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import type { Trial } from "../../services/trials/read.ts";
import { type Agent, commandAgent } from "../../trials/agents/agent.ts";
import { harnessAgent } from "../../trials/agents/harnesses.ts";
import { modelAgent } from "../../trials/agents/model.ts";
import { MOST_RUNS } from "../../trials/file.ts";
import { type Plan, planTrial } from "../../trials/plan.ts";
import { type Ended, runAll } from "../../trials/run-all.ts";
import { describeRules, describeRun } from "../../trials/runs.ts";
import { settingFor } from "../../trials/stage.ts";
import type { Backend } from "../backend.ts";
import { ownCommand } from "../enforce/command.ts";
import { note, printResult, readText } from "../output.ts";
import { reasonsToFail } from "./gate.ts";
import { type Lease, leaseBackend } from "./lease.ts";
import { findEndpoint } from "./model.ts";
import { describeTrial } from "./report.ts";

interface Options {
  rules: RouteInput<"POST /trials">["rules"];
  repeat: number;
  jobs: number;
  maxSeconds?: number;
  maxCalls?: number;
  maxFailed?: number;
  compare?: string;
  dry?: boolean;
  keep?: boolean;
  json?: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function agentOf({ agent: { command, harness, model, args } }: Plan, backend: Backend): Promise<Agent> {
  if (command) return commandAgent(command);
  if (harness) return harnessAgent(harness, model, args);
  const endpoint = await findEndpoint(backend);
  if (endpoint && model) return modelAgent(endpoint, model);
  throw new SanchoError(
    "invalid",
    "A model needs an endpoint: set one up under Settings, or set OPENAI_BASE_URL.",
  );
}

function labelsOf({ agent: { command, harness, model } }: Plan): {
  agent: string;
  harness: string;
  model?: string;
} {
  const own =
    harness ??
    command
      ?.slice(0, 2)
      .map((word) => basename(word))
      .join(" ")
      .slice(0, 100);
  return { agent: [own, model].filter(Boolean).join(", "), harness: harness ?? "trial", model };
}

/** A run costs time and money, so it is not given up while a dashboard restarts. */
async function patiently<Result>(lease: Lease, work: (api: Api) => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await lease.use(({ api }) => work(api));
    } catch (error) {
      if (tries === 6 || (isSanchoError(error) && error.code !== "unavailable")) throw error;
      note(`${messageOf(error)} Trying again…`);
      await sleep(tries * 2000);
    }
  }
}

function showRun({ title, decisions, durationMs, why, ...run }: Ended, place: string): void {
  const calls = plural(decisions.length, "call");
  note(
    `[${place}] ${describeRun(run)}, ${calls}, ${(durationMs / 1000).toFixed(1)} s: ${title.slice(0, 80)}`,
  );
  for (const line of why.split("\n").filter(Boolean)) note(`    ${line}`);
}

async function conduct(
  path: string,
  plan: Plan,
  options: Options,
  lease: Lease,
  root: string,
): Promise<void> {
  const { rules, repeat, jobs, compare } = options;
  const limits = {
    seconds: options.maxSeconds ?? plan.limits.seconds ?? 300,
    calls: options.maxCalls ?? plan.limits.calls ?? 100,
  };
  const planned = plan.tasks.length * repeat;
  if (planned > MOST_RUNS)
    throw new SanchoError("usage", `A trial may have ${plural(MOST_RUNS, "run")} at most.`);
  const before: Trial | undefined =
    compare === undefined
      ? undefined
      : await lease.use(({ api }) => api("GET /trials/{id}", { id: compare }));
  const agent = await lease.use((backend) => agentOf(plan, backend));
  // Setup, agent and check may each take the time limit.
  const patience = Math.ceil(3 * limits.seconds) + 120;
  const about = {
    name: basename(path),
    tool: plan.tool,
    dry: plan.dry,
    ...labelsOf(plan),
    rules,
    planned,
    patience,
    compare,
  };
  const opened = await lease.use(({ api }) => api("POST /trials", about));
  const { id } = opened.trial;

  note(
    `Trial ${id}: ${plural(planned, "run")} of ${about.agent} on ${plan.tool}, under ${describeRules(opened.trial)}.`,
  );
  if (opened.bundle && opened.rules === 0) note(`None of those rules is for ${plan.tool}.`);
  note(
    plan.dry
      ? "The agent is not sandboxed. The tool does not run: calls are only checked against its contract."
      : "The agent is not sandboxed, and the tool really runs.",
  );

  const interrupter = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    if (!interrupter.signal.aborted) note("Stopping; the runs so far are kept…");
    interrupter.abort(signal);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let ended = 0;
  const setting = settingFor(plan, ownCommand(), root, opened);
  if (setting.plan.mcp && plan.widen)
    note(`${about.harness} refuses input that breaks the schema by itself; those calls cannot be recorded.`);
  await runAll(setting, { agent, limits, repeat, jobs, interrupt: interrupter.signal }, (run) => {
    showRun(run, `${++ended}/${planned}`);
    const { why: _why, ...kept } = run;
    return patiently(lease, (api) => api("POST /trials/{id}/runs", { id, ...kept }));
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  });
  const trial = await patiently(lease, (api) => api("POST /trials/{id}/finish", { id }));
  await lease.use(({ settle }) => settle());

  const stoppedBy = interrupter.signal.reason as NodeJS.Signals | undefined;
  const reasons = stoppedBy
    ? ["The trial was interrupted."]
    : reasonsToFail(trial, options.maxFailed, before);
  await printResult(options.json, { value: { ...trial, reasons }, text: describeTrial(trial, before) });
  if (trial.calls === 0 && reasons.length === 0)
    note(`The agent never called ${plan.tool}; --keep leaves the runs' folders to look at.`);
  for (const reason of reasons) note(`sancho: ${reason}`);
  process.exitCode = stoppedBy ? 128 + constants.signals[stoppedBy] : Math.min(reasons.length, 1);
}

export async function runTrialCommand(path: string, options: Options): Promise<void> {
  if (process.platform === "win32")
    throw new SanchoError("unavailable", "Trials need a POSIX shell; use WSL.");
  const plan = planTrial(path, readText(path), options.dry);
  const lease = leaseBackend();
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sancho-trial-")));
  try {
    await conduct(path, plan, options, lease, root);
  } finally {
    await lease.end();
    try {
      if (options.keep) note(`The runs' folders are in ${root}.`);
      else rmSync(root, { recursive: true, force: true });
    } catch (error) {
      note(`${root} could not be removed (${messageOf(error)}).`);
    }
  }
}
