import { isObject, type JsonObject } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { argumentsOf, contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";
import { unmarkedResult } from "./unmarked.ts";

type Called = Pick<Draft, "id" | "name" | "input" | "batch" | "model">;

/** Actions that call nothing, or carry the model's words, which are not stored. */
const NO_CALL = /^(?:message|system|think|finish|reject|recall|null|change_agent_state|condensation\w*)$/;
const LONE_EVENT =
  "The file holds one event of a conversation. Join them in order first: jq -s 'sort_by(.timestamp)' events/*.json.";

const isEvent = (record: JsonObject): boolean =>
  "source" in record &&
  ((typeof record.action === "string" && "args" in record) ||
    (typeof record.observation === "string" && "extras" in record) ||
    (typeof record.kind === "string" && "tool_call_id" in record));

/** An evaluation's line and the server's pages hold lists of events; the oldest list pairs. */
function eventsOf(record: JsonObject): JsonObject[] {
  const list = record.history ?? record.trajectory ?? record.events ?? record.items;
  return Array.isArray(list) ? objectsOf(list.flat()) : [];
}

function callOf(event: JsonObject): Called | null {
  if (event.kind === "ActionEvent") {
    const call = objectOf(event.tool_call);
    const input = argumentsOf(objectOf(call.function ?? call).arguments ?? event.action);
    const [id, name] = [textOf(event.tool_call_id), textOf(event.tool_name)];
    return { id, name, input, batch: textOf(event.llm_response_id) };
  }
  if (event.source !== "agent" || typeof event.action !== "string" || NO_CALL.test(event.action)) return null;
  const about = objectOf(event.tool_call_metadata);
  const reply = objectOf(about.model_response);
  const written = objectsOf(objectOf(objectsOf(reply.choices)[0]?.message).tool_calls);
  const own = objectOf(written.find(({ id }) => id === about.tool_call_id)?.function).arguments;
  const { thought: _, ...args } = objectOf(event.args);
  const isMcp = event.action === "call_tool_mcp";
  const name = isMcp ? args.name : event.action === "run" ? "execute_bash" : event.action;
  return {
    id: textOf(event.id),
    name: textOf(about.function_name ?? name),
    input: argumentsOf(own ?? (isMcp ? args.arguments : args)),
    batch: textOf(reply.id),
    model: textOf(reply.model),
  };
}

function resultOf(event: JsonObject): Result | null {
  if (event.kind === "UserRejectObservation" || event.observation === "user_rejected")
    return { status: "cancelled", output: "" };
  if (event.kind === "AgentErrorEvent") return { status: "failed", output: contentText(event.error) };
  if (!event.observation) return null;
  const body = isObject(event.observation) ? event.observation : { ...objectOf(event.extras), ...event };
  const output = contentText(body.content ?? body.output);
  const code = numberOf(body.exit_code ?? objectOf(body.metadata).exit_code);
  // -1 says that the command is still running.
  const exitCode = code === -1 ? null : code;
  if (body.is_error === true || event.observation === "error" || exitCode)
    return { status: "failed", output, exitCode };
  if (event.observation === "mcp") return unmarkedResult(output);
  return { status: output.startsWith("ERROR:\n") && code === null ? "failed" : "ok", output, exitCode };
}

function follow(ledger: Ledger, label: string | null): (event: JsonObject) => void {
  let session: string | null = null;
  ledger.forgetIds();
  return (event) => {
    const time = timeOf(event.timestamp);
    const call = callOf(event);
    const result = call ? null : resultOf(event);
    if (result) ledger.result(textOf(event.tool_call_id ?? event.cause), { ...result, time }, false);
    if (!call || NO_CALL.test(call.name ?? "")) return ledger.coverage.understood();
    session ??= derivedSession([event.timestamp, call], label);
    // Keys typed to a running program are no command.
    const commands = `${objectOf(call.input).is_input}` === "true" ? [] : undefined;
    ledger.call({ ...call, commands, session, time, harness: "openhands" });
  };
}

function openOpenHands(ledger: Ledger): Reader {
  let first: JsonObject | null = null;
  let bare: ((event: JsonObject) => void) | null = null;
  return {
    read(record: JsonObject): void {
      const events = eventsOf(record);
      if (events.length > 0) events.forEach(follow(ledger, textOf(record.instance_id)));
      else if (bare) bare(record);
      else if (first) {
        bare = follow(ledger, null);
        [first, record].forEach(bare);
      } else first = record;
    },
    end(): void {
      const isLone = first !== null && bare === null && isEvent(first);
      first = bare = null;
      if (isLone) throw new SanchoError("invalid", LONE_EVENT);
    },
  };
}

export const openHands: Format = {
  name: "openhands",
  detect: (record) => isEvent(record) || eventsOf(record).some(isEvent),
  open: openOpenHands,
};
