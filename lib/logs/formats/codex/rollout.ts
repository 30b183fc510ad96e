import { isObject, type JsonObject } from "../../../calls/json.ts";
import { keepLatest } from "../../../memo.ts";
import type { Result } from "../../draft.ts";
import type { Format, Reader } from "../../format.ts";
import { derivedSession, globalCallKey } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { numberOf, objectOf, remoteOf, textOf, timeOf } from "../../values.ts";
import { isCallItem, isOutputItem, itemCall, markedResult } from "../responses-items.ts";
import { Scripts } from "./code-mode.ts";
import { endOf } from "./items.ts";
import { type CodexOutput, codexOutput } from "./output.ts";
import { polledProcess, scriptCommands } from "./script.ts";

interface Started {
  key: string;
  /** The process or cell that this call polls. */
  polls: string | null;
  /** The outcome, where an event gave it before the output came. */
  ended?: Result;
}

const REMEMBERED = 500;
const POLLED_OUTPUT = 200_000;

const remember = <T>(map: Map<string, T>, key: string, value: T): void =>
  keepLatest(map.set(key, value), REMEMBERED);

function openCodex(ledger: Ledger): Reader {
  let session: string | null = null;
  let harnessVersion: string | null = null;
  let project: string | null = null;
  const remotes = new Map<string | null, string | null>();
  let model: string | null = null;
  let batch: string | null = null;
  let answered = true;
  let replies = 0;
  let totalTokens = 0;
  let uncounted: string | null = null;
  const scripts = new Scripts(ledger);
  const started = new Map<string, Started>();
  const running = new Map<string, { key: string; output: string }>();

  function readCall(item: JsonObject, time: number | null): void {
    const call = itemCall(item);
    const input = objectOf(call.input);
    session ??= derivedSession(item);
    // Local models number their calls afresh in each reply.
    if (answered) batch = globalCallKey(call.id ?? "") ?? `${call.id}/${++replies}`;
    answered = false;
    uncounted = batch;
    const commands =
      call.name === "exec" && typeof call.input === "string" ? scriptCommands(call.input) : undefined;
    const draft = {
      id: call.id,
      server: call.server,
      name: call.name,
      input: call.input,
      commands,
      session,
      batch,
      time,
      harness: "codex",
      harnessVersion,
      model,
      project,
      remote: remotes.get(project),
    };
    const key = ledger.call(draft);
    if (commands) scripts.start(key, draft);
    const scripted = commands?.length === 0 ? polledProcess(String(call.input)) : null;
    const polled = call.name === "write_stdin" ? textOf(input.session_id) : scripted;
    const process = polled ? `session ${polled}` : null;
    remember(started, call.id ?? "", {
      key,
      polls: call.name === "wait" ? `cell ${textOf(input.cell_id)}` : process,
    });
  }

  /** What a poll brings back belongs to the call that started the process. */
  function readPoll(polls: string, result: CodexOutput): boolean {
    const origin = running.get(polls);
    if (!origin || (result.status !== "ok" && !result.exitCode && !polls.startsWith("cell"))) return false;
    origin.output = origin.output.slice(-POLLED_OUTPUT) + result.output;
    // A script that prints only a poll's text does not say whether the process has ended.
    if (result.running) remember(running, result.running, origin);
    else if (typeof result.exitCode === "number" || polls.startsWith("cell")) running.delete(polls);
    // An event may have told of the failure already.
    if (!result.running && (result.status !== "ok" || ledger.recentCall(origin.key)?.status !== "failed"))
      ledger.amend(
        origin.key,
        scripts.outcome(origin.key, { ...result, output: origin.output, size: undefined }),
      );
    return true;
  }

  function readOutput(item: JsonObject, time: number | null): void {
    const id = textOf(item.call_id);
    const call = started.get(id ?? "");
    const result: CodexOutput = markedResult(item) ?? codexOutput(item.output ?? item.tools);
    result.time = time;
    answered = true;
    if (call?.polls && readPoll(call.polls, result)) ledger.result(id, { status: "ok", output: "", time });
    else if (call?.ended && (result.running || !result.exitCode))
      ledger.result(id, { ...call.ended, time, shown: result.output.length });
    else ledger.result(id, call ? scripts.outcome(call.key, result) : result);
    if (call && !call.polls && result.running)
      remember(running, result.running, { key: call.key, output: result.output });
  }

  function readEvent(event: JsonObject, time: number | null): void {
    const info = objectOf(event.info);
    const total = numberOf(objectOf(info.total_token_usage).output_tokens);
    if (total !== null && total !== totalTokens) {
      // A fork starts with its parent's total, so the difference can overstate its first reply.
      const last = numberOf(objectOf(info.last_token_usage).output_tokens) ?? total;
      ledger.tokens(uncounted, total > totalTokens ? Math.min(last, total - totalTokens) : last);
      [totalTokens, uncounted] = [total, null];
    }
    const item = event.type === "item_completed" ? objectOf(event.item) : event;
    const id = textOf(item.call_id ?? item.id) ?? "";
    const call = started.get(id);
    if (!call && id.startsWith("exec-")) scripts.readEvent(id, item, time);
    const ended = call && !call.polls ? endOf(item) : null;
    if (!call || ended?.status !== "failed") return;
    call.ended = ended;
    ledger.amend(call.key, { ...ended, time });
  }

  return {
    read(record: JsonObject): void {
      const item = isObject(record.payload) ? record.payload : record;
      if (record.type === "session_meta" || isOldHeader(record)) {
        // A fork repeats its parent's header after its own.
        session ??= textOf(item.id);
        harnessVersion ??= textOf(item.cli_version);
        project ??= textOf(item.cwd);
        remotes.set(textOf(item.cwd), remoteOf(objectOf(item.git).repository_url));
      } else if (record.type === "turn_context") {
        model = textOf(item.model) ?? model;
        project = textOf(item.cwd) ?? project;
      } else if (record.type === "event_msg") readEvent(item, timeOf(record.timestamp));
      else if (isCallItem(item)) readCall(item, timeOf(record.timestamp));
      else if (isOutputItem(item)) readOutput(item, timeOf(record.timestamp));
    },
  };
}

const isOldHeader = (record: JsonObject): boolean =>
  !("type" in record) &&
  "id" in record &&
  "timestamp" in record &&
  ("instructions" in record || "git" in record);

const WRAPPERS = new Set(["session_meta", "turn_context", "response_item", "event_msg"]);
const PROSE =
  /^\{"timestamp":"[^"]*","type":"(?:compacted|world_state|\w+","payload":\{"type":"(?:message|reasoning|\w+_message|agent_reasoning|task_complete|patch_apply_end))"/;

export const codex: Format = {
  name: "codex",
  detect: (record) =>
    (isObject(record.payload) && WRAPPERS.has(textOf(record.type) ?? "")) ||
    isOldHeader(record) ||
    record.record_type === "state",
  ignores: (line) => PROSE.test(line.toString("latin1", 0, 140)),
  open: openCodex,
};
