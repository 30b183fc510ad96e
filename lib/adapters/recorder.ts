import { isObject, type Json } from "../calls/json.ts";
import { cutMark } from "../calls/placeholders.ts";
import { createRedactor, type Redactor } from "../logs/redact.ts";
import { mayHoldSecret } from "../logs/secrets/suspect.ts";
import type { RuntimeCall } from "../runtime/decision.ts";
import type { DecisionRecord } from "../runtime/record.ts";
import { startErrand } from "./errands.ts";
import { readIfThere } from "./files.ts";
import { claimSender } from "./sender-lock.ts";
import { appendToSpool } from "./spool-files.ts";

/** A decision on its way to the spool, not yet redacted. */
export type Draft = Omit<DecisionRecord, "time" | "runtime"> & { time: number };

export type Recorder = (draft: Draft) => void;

const MAX_TEXT = 4000;
const MAX_ITEMS = 200;
const MAX_DEPTH = 20;
const MAX_RECORD = 64_000;
const BATCH_MS = 200;

const cut = (text: string, limit = MAX_TEXT): string =>
  text.length > limit ? text.slice(0, limit) + cutMark(text.length - limit) : text;

function cutJson(value: Json, depth = 0): Json {
  if (typeof value === "string") return cut(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth === MAX_DEPTH) return cutMark(1);
  if (!isObject(value)) return value.slice(0, MAX_ITEMS).map((item) => cutJson(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cutJson(item, depth + 1)]));
}

/** What is left of a call that is too large to keep. */
function outline(call: RuntimeCall): RuntimeCall {
  if ("argv" in call) return { argv: call.argv.slice(0, 40).map((word) => cut(word, 200)) };
  return "line" in call ? call : { tool: cut(call.tool), input: cut(JSON.stringify(call.input)) };
}

const runtimeName = (): string =>
  process.env.SANCHO_RUNTIME ||
  (process.platform === "linux" && readIfThere("/proc/sys/kernel/hostname")?.trim()) ||
  process.getBuiltinModule("node:os").hostname();

const UNCHANGED: Pick<Redactor, "text" | "json" | "input" | "known"> = {
  text: (text) => text,
  json: (value) => value,
  input: (value) => value,
  known: undefined,
};

function isSuspect({ call, rewritten = call, steps, message, result }: Draft): boolean {
  if ("tool" in call || "tool" in rewritten) return true;
  const lines = [call, rewritten].map((words) => ("argv" in words ? words.argv.join(" ") : words.line));
  return mayHoldSecret([...lines, ...steps.map(({ note }) => note), message, result?.output].join("\n"));
}

function toRecord(draft: Draft, runtime: string, { home, session }: Destination): DecisionRecord {
  // A password is known by the flag or key before it, which is gone when a note or an error quotes it.
  const redact = isSuspect(draft) ? createRedactor([], home).of("") : UNCHANGED;
  const text = (value: string): string => cut(redact.text(value));
  const call = (value: RuntimeCall): RuntimeCall => {
    if ("argv" in value) return { argv: cutJson(redact.json(value.argv)) as string[] };
    return "line" in value
      ? { line: text(value.line) }
      : { tool: value.tool, input: cutJson(redact.input(value.input, value.tool)) };
  };
  const { result } = draft;
  const redacted = (): DecisionRecord => ({
    runtime,
    session,
    ...draft,
    time: new Date(draft.time).toISOString(),
    call: call(draft.call),
    rewritten: draft.rewritten && call(draft.rewritten),
    steps: draft.steps.slice(0, MAX_ITEMS).map((step) => ({ ...step, note: text(step.note) })),
    message: draft.message && text(draft.message),
    result: result?.output ? { ...result, output: redact.text(result.output).slice(-MAX_TEXT) } : result,
  });
  const first = redacted();
  // What a later part showed to be a secret may stand in an earlier one.
  const record = redact.known?.count ? redacted() : first;
  if (JSON.stringify(record).length <= MAX_RECORD) return record;
  return { ...record, call: outline(record.call), rewritten: record.rewritten && outline(record.rewritten) };
}

/** Where an adapter's decisions go. */
export interface Destination {
  /** The folder that holds the spool. */
  home: string;
  /** Keeps them from the dashboard at `SANCHO_URL`. */
  unsent?: boolean;
  session?: string;
}

let prepared: DecisionRecord | undefined;

/** Redacts a decision while its program runs. That serves unless the result adds a text or a step. */
export function prepareRecord(destination: Destination, draft: Draft): void {
  try {
    prepared = toRecord(draft, runtimeName(), destination);
  } catch {
    // Spooling will meet the same fault.
  }
}

function preparedFor({ id, steps, result }: Draft): DecisionRecord | null {
  return prepared?.id === id && prepared.steps.length === steps.length && !result?.output
    ? { ...prepared, result }
    : null;
}

/** Never throws: a home that cannot be written must not fail the call. */
export function spoolDecisions(destination: Destination, drafts: Draft[]): void {
  const { home, unsent } = destination;
  try {
    const runtime = runtimeName();
    appendToSpool(
      home,
      drafts.map((draft) => preparedFor(draft) ?? toRecord(draft, runtime, destination)),
    );
    if (!unsent && process.env.SANCHO_URL && claimSender(home)) startErrand({ send: home });
  } catch {
    // The decision is lost; the call is not.
  }
}

const unflushed = new Set<() => void>();

export function flushDecisions(): void {
  for (const flush of unflushed) flush();
}

/** For a server: a lone decision is spooled as soon as its answer has left, and a burst in batches. */
export function batchingRecorder(destination: Destination): Recorder {
  // Whoever names a session reads it as soon as the agent has ended, and agents kill their servers.
  if (destination.session) return (draft) => spoolDecisions(destination, [draft]);
  const drafts: Draft[] = [];
  let flushedAt = 0;
  const flush = (): void => {
    unflushed.delete(flush);
    flushedAt = Date.now();
    if (drafts.length > 0) spoolDecisions(destination, drafts.splice(0));
  };
  if (!process.listeners("exit").includes(flushDecisions)) process.on("exit", flushDecisions);
  return (draft) => {
    if (drafts.push(draft) > 1) return;
    unflushed.add(flush);
    setTimeout(flush, Date.now() - flushedAt > BATCH_MS ? 0 : BATCH_MS).unref();
  };
}
