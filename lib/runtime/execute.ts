import { programIndex } from "../calls/launchers.ts";
import { isExact, readRequest } from "../calls/requests/request.ts";
import type { Surroundings } from "../calls/surroundings.ts";
import type { Bundle } from "./bundle.ts";
import type { ArgvCall, Decision, Environment, JsonCall, Step } from "./decision.ts";
import { keyOf } from "./filing.ts";
import { wordsLeniency } from "./forgive/command-line.ts";
import type { Leniency } from "./forgive/mend.ts";
import { operationLeniency } from "./forgive/operation.ts";
import { httpOperation } from "./http.ts";
import { decideInvocation, knowsProgram, wordsOf } from "./invocation.ts";
import { mayBeForgiven, readCommandLine } from "./parse/command-line.ts";
import { readOperation } from "./parse/operation.ts";
import { serverOf } from "./request.ts";
import { findServer, innerCall } from "./routed.ts";
import type { Rule, TrimRule } from "./rule.ts";
import { type EntryOf, findRules, type Run, type Scene, startRun } from "./run.ts";
import { isCued } from "./sources.ts";

export type Invoked = (ArgvCall & { around?: Surroundings }) | JsonCall;

/** What the execute layer needs to know of one attempt. Adapters add whatever else they want back. */
export interface Attempt {
  failed: boolean;
  /** The error text, where hint and retry rules look. */
  output: string;
  /** A `Retry-After` header's value. Without it, such a header is sought in `output`. */
  retryAfter?: string | null;
  /** Set when this attempt cannot be made again, say because it consumed stdin. */
  final?: boolean;
}

export interface Io<C extends Invoked, R extends Attempt> {
  /** Runs the call as decided. `attempt` counts from 1. */
  run(decision: Decision<C>, attempt: number): Promise<R>;
  sleep(milliseconds: number): Promise<void>;
  /** From 0 up to 1. */
  random(): number;
  /** Epoch milliseconds, for a `Retry-After` that is a date. */
  now?(): number;
}

export interface Execution<C extends Invoked, R> {
  /** With the execute layer's steps added. */
  decision: Decision<C>;
  /** The last attempt; null when the call was rejected. */
  result: R | null;
  attempts: number;
  /** Advice to add to a failed call's output. */
  hints: string[];
}

export interface Hint {
  rule: string;
  advice: string;
  /** The rule is in observe mode: record the advice, but do not give it. */
  observed: boolean;
}

const DEFAULT_ATTEMPTS = 3;
const DEFAULT_DELAY_MS = 500;
const MAX_WAIT_MS = 60_000;

interface Ran extends Scene {
  safeToRepeat: boolean;
  leniency: Leniency<unknown> | null;
}

function sceneOf(run: Run, call: Invoked): Ran | null {
  if ("argv" in call) {
    const line = readCommandLine(run, wordsOf(call).slice(programIndex(call.argv)));
    // Beneath a group, an unlisted subcommand is not the command that was marked.
    const exact = line.read.node.children.size === 0 || line.read.positionals.length === 0;
    const safeToRepeat = exact && line.read.command?.safeToRepeat === true;
    return { ...line, safeToRepeat, leniency: mayBeForgiven(line) ? wordsLeniency(line) : null };
  }
  const { tool, input } = innerCall(run, call);
  const found = findServer(run, tool);
  const operation = found && readOperation(run, found.tool, { name: found.name, input });
  if (!operation) return null;
  const safeToRepeat = operation.command?.safeToRepeat === true;
  return { ...operation, safeToRepeat, leniency: operationLeniency(operation) };
}

/** The rules of the server that a program sends a request to. */
function requestScene(run: Run, call: Invoked): Omit<Ran, "safeToRepeat"> | null {
  const request = "argv" in call ? readRequest(wordsOf(call), call.around) : null;
  const tool = request && serverOf(run, request);
  if (!request || !tool) return null;
  const operation = readOperation(run, tool, httpOperation(request, tool.contract));
  return { ...operation, leniency: isExact(request) ? operationLeniency(operation) : null };
}

function lateRules(
  bundle: Bundle,
  call: Invoked,
  environment: Environment,
): { hints: EntryOf<"hint">[]; retries: EntryOf<"retry">[]; leniency: Ran["leniency"] } {
  const run = startRun(bundle, environment, true);
  const scene = sceneOf(run, call);
  const scenes = [scene, requestScene(run, call)].filter((one) => one !== null);
  return {
    hints: scenes.flatMap((one) => findRules(one, "hint", [keyOf("hint")])),
    retries: scene?.safeToRepeat ? findRules(scene, "retry", [keyOf("retry")]) : [],
    leniency: scenes.find(({ leniency }) => leniency?.faults.length)?.leniency ?? null,
  };
}

/** The rules that trim the result of a call, as it ran. Those in observe mode are among them. */
export function trimsFor(
  bundle: Bundle,
  call: JsonCall,
  environment: Environment = {},
): Extract<Rule, TrimRule>[] {
  const scene = sceneOf(startRun(bundle, environment, true), call);
  return scene ? findRules(scene, "trim", [keyOf("trim")]).map(({ rule }) => rule) : [];
}

/** Whether the bundle has anything to say about the call's tool. */
export function knowsInvocation(bundle: Bundle, call: Invoked, environment: Environment = {}): boolean {
  const run = startRun(bundle, environment, true);
  if (!("argv" in call)) return [call, innerCall(run, call)].some(({ tool }) => findServer(run, tool));
  const known = [0, programIndex(call.argv)].some((index) => knowsProgram(run, call.argv[index] ?? ""));
  return known || requestScene(run, call) !== null;
}

/** Whether a hint or a retry could follow the call, so that an adapter need not watch its output otherwise. */
export function mayFollowUp(
  bundle: Bundle,
  call: Invoked,
  environment: Environment = {},
): { hint: boolean; retry: boolean } {
  const { hints, retries, leniency } = lateRules(bundle, call, environment);
  return { hint: hints.length > 0 || leniency !== null, retry: retries.length > 0 };
}

/** `hintsFor`, for argv and JSON input alone. */
export function invocationHints(
  bundle: Bundle,
  call: Invoked,
  output: string,
  environment: Environment = {},
): Hint[] {
  const { hints, leniency } = lateRules(bundle, call, environment);
  const answer = leniency?.answer();
  const given = [
    ...hints.flatMap(({ rule }) => (isCued(rule, output) ? [{ rule, advice: rule.advice }] : [])),
    ...(leniency && answer ? [{ rule: leniency.entry.rule, advice: answer }] : []),
  ];
  return given.map(({ rule, advice }) => ({ rule: rule.id, advice, observed: rule.observe === true }));
}

function askedWait({ retryAfter, output }: Attempt, now: number | undefined): number {
  const text = (retryAfter ?? /retry-after"?: ?"?([^\r\n"]{1,40})/i.exec(output)?.[1] ?? "").trim();
  const wait = /^\d/.test(text) ? Number.parseFloat(text) * 1000 : Date.parse(text) - (now ?? Number.NaN);
  return wait > 0 ? Math.ceil(wait) : 0;
}

/** Decides, runs, and on failure retries or advises. Only a command marked safe to repeat runs twice. */
export async function execute<C extends Invoked, R extends Attempt>(
  bundle: Bundle,
  call: C,
  io: Io<C, R>,
  environment: Environment = {},
): Promise<Execution<C, R>> {
  const decided = decideInvocation(bundle, call, environment);
  if (decided.outcome === "reject") return { decision: decided, result: null, attempts: 0, hints: [] };
  const steps: Step[] = [];
  const step = (rule: string | null, note: string, observed = false): void => {
    steps.push({ layer: "execute", rule, note, ...(observed && { observed }) });
  };
  let attempts = 1;
  let result = await io.run(decided, attempts);
  while (result.failed && !result.final) {
    const { output } = result;
    const matching = lateRules(bundle, decided, environment).retries.filter(({ rule }) =>
      output.includes(rule.contains),
    );
    const rule = matching.find((entry) => !entry.rule.observe)?.rule;
    if (attempts === 1 && matching[0]?.rule.observe) step(matching[0].rule.id, "would try again", true);
    if (!rule || attempts >= (rule.attempts ?? DEFAULT_ATTEMPTS)) break;
    const asked = askedWait(result, io.now?.());
    if (asked > MAX_WAIT_MS) {
      step(null, `Not tried again: the tool asks for a wait of ${Math.ceil(asked / 1000)} s.`);
      break;
    }
    const ceiling = Math.min((rule.delayMs ?? DEFAULT_DELAY_MS) * 2 ** (attempts - 1), MAX_WAIT_MS);
    const wait = Math.max(asked, Math.round((ceiling * (1 + io.random())) / 2));
    step(rule.id, `tried again after ${wait} ms`);
    await io.sleep(wait);
    result = await io.run(decided, ++attempts);
  }
  const hints = result.failed ? invocationHints(bundle, decided, result.output, environment) : [];
  for (const { rule, advice, observed } of hints) step(rule, advice, observed);
  const given = new Set(hints.flatMap(({ advice, observed }) => (observed ? [] : [advice])));
  return {
    decision: { ...decided, steps: [...decided.steps, ...steps] },
    result,
    attempts,
    hints: [...given],
  };
}
