import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { perObject } from "../../memo.ts";
import type { JsonCall } from "../../runtime/decision.ts";
import type { Rule } from "../../runtime/rule.ts";
import type { Result, Ruling } from "../ruling.ts";
import { failureOf, idOf, paramsOf, type RequestId, refusal, textsOf } from "./messages.ts";
import { hasRoomForRemark, withRemark, withRoomForRemark } from "./remarks.ts";
import { trimResponse, WHOLE_RESULT, wholeResult } from "./trim.ts";
import { widenTools } from "./widen.ts";

/** A message and what came with it: its text on the wire, or the transport's own options. */
type Send<Extra> = (message: JsonObject, extra: Extra, changed: boolean) => void;

export interface RelayOptions<Extra> {
  server: string;
  rule(call: JsonCall): Ruling<JsonCall> | null;
  /** The server's rules; null while the bundle does not know it. */
  rules(): Rule[] | null;
  /** Also advertise what the rules accept. */
  widen: boolean;
  /** Over a wire an id is used once. Inside a server the transport routes by it, so a retry keeps it. */
  overWire: boolean;
  toServer: Send<Extra>;
  toClient(message: JsonObject, extra: Extra | undefined, changed: boolean): void;
}

export interface Relay<Extra> {
  fromClient(message: JsonObject, extra: Extra): void;
  fromServer(message: JsonObject, extra: Extra): void;
  /** Resolves once the calls that are open have been answered, their retries included. */
  settled(): Promise<unknown>;
  /** The server has gone: the calls that it never answered are recorded as cancelled. */
  abandon(): void;
}

/** Null where the client has cancelled. */
type Answer<Extra> = { response: JsonObject; extra: Extra } | null;

function resultOf(answer: Answer<unknown>): Result {
  if (!answer) return { status: "cancelled" };
  const output = failureOf(answer.response);
  return output === null ? { status: "ok" } : { status: "failed", output };
}

const hasTrims = perObject((rules: Rule[]) => rules.some(({ type }) => type === "trim"));

/** Applies a bundle to the tool calls between a client and a server, and passes every other message on. */
export function createRelay<Extra>(options: RelayOptions<Extra>): Relay<Extra> {
  const { toServer, toClient } = options;
  const awaited = new Map<RequestId, (answer: Answer<Extra>) => void>();
  /** For each open call, the id of its current attempt. */
  const attempts = new Map<RequestId, RequestId>();
  const listedTools = new Map<Json | undefined, JsonObject>();
  const trims = (): boolean => hasTrims(options.rules() ?? []);
  let [retries, open] = [0, 0];
  let onSettled = (): void => {};

  function call(request: JsonObject, id: RequestId, extra: Extra, ruling: Ruling<JsonCall>): void {
    const { outcome, tool, input } = ruling.decision;
    const name = tool.startsWith(`${options.server}/`)
      ? tool.slice(options.server.length + 1)
      : tool.slice(tool.indexOf("/") + 1);
    const sent =
      outcome === "rewrite"
        ? { ...request, params: { ...paramsOf(request), name, arguments: input } }
        : request;
    const send = (current: RequestId, take: (answer: Answer<Extra>) => void): void => {
      attempts.set(id, current);
      awaited.set(current, take);
      const again = current !== id;
      toServer(again ? { ...sent, id: current } : sent, extra, outcome === "rewrite" || again);
    };
    const repeat = async (failure: Answer<Extra>): Promise<void> => {
      const attempt = (): Promise<Answer<Extra>> =>
        new Promise((resolve) => {
          if (failure || !attempts.has(id)) resolve(failure);
          else send(options.overWire ? `sancho-retry-${++retries}` : id, resolve);
          failure = null;
        });
      const { last, result } = await ruling.run<Answer<Extra>>({ attempt, resultOf });
      conclude(id, name, ruling, last, result);
    };
    open++;
    send(id, (answer) => {
      const result = resultOf(answer);
      // Only a failure may be tried again. Any other answer leaves at once, with no promise in its way.
      if (result.status === "failed") void repeat(answer);
      else conclude(id, name, ruling, answer, result);
    });
    // What the client need not wait for is done while the server works, or after the answer has left.
    void ruling.note;
  }

  /** Answers the client, and records the call. */
  function conclude(
    id: RequestId,
    name: string,
    ruling: Ruling<JsonCall>,
    last: Answer<Extra>,
    result: Result,
  ): void {
    const { note } = ruling;
    attempts.delete(id);
    // A client that never listed has no schema to hold the result to. A server may be new for each request.
    const advertised = listedTools.get(name);
    const structured = advertised ? hasRoomForRemark(advertised) : options.overWire;
    const answer = (remark: string | null, given = last?.response): void => {
      if (!last || !given) return;
      const response = given.id === id ? given : { ...given, id };
      const remarked = remark ? withRemark(response, remark, structured) : response;
      toClient(remarked, last.extra, remarked !== last.response);
    };
    // The client will send the call again with the input that was asked for; it counts then.
    if (isObject(last?.response.result) && last.response.result.resultType === "input_required") answer(null);
    else if (result.status === "failed") answer([note, ruling.close(result)].filter(Boolean).join("\n"));
    else {
      // A caller that reads only structured content must learn what is missing from it.
      const isHeard =
        structured || !isObject(last?.response.result) || !last.response.result.structuredContent;
      const trimmed = last && isHeard && trims() ? trimResponse(last.response, ruling, advertised) : null;
      answer(trimmed ? [note, trimmed.note].filter(Boolean).join("\n") : note, trimmed?.response);
      const texts = textsOf((trimmed ?? last)?.response.result);
      ruling.close({ size: texts.join("\n").length, ...result });
    }
    if (--open === 0) onSettled();
  }

  function cancel(notice: JsonObject, extra: Extra): void {
    const params = paramsOf(notice);
    const id = params.requestId as RequestId;
    const current = attempts.get(id) ?? id;
    attempts.delete(id);
    awaited.get(current)?.(null);
    awaited.delete(current);
    toServer(
      current === id ? notice : { ...notice, params: { ...params, requestId: current } },
      extra,
      current !== id,
    );
  }

  function listed(answer: Answer<Extra>): void {
    if (!answer) return;
    const { result } = answer.response;
    const own = isObject(result) && Array.isArray(result.tools) ? result.tools : [];
    const rules = options.rules();
    const opened = rules ? own.map(withRoomForRemark) : own;
    for (const tool of opened) if (isObject(tool)) listedTools.set(tool.name, tool);
    const added = isObject(result) && !result.nextCursor && trims() ? [WHOLE_RESULT] : [];
    const tools = [...(rules && options.widen ? widenTools(opened, rules) : opened), ...added];
    const changed = isObject(result) && tools.some((tool, at) => tool !== own[at]);
    toClient(
      changed ? { ...answer.response, result: { ...result, tools } } : answer.response,
      answer.extra,
      changed,
    );
  }

  return {
    fromClient(message, extra) {
      const { method } = message;
      const { name, arguments: input = {} } = paramsOf(message);
      const id = idOf(message);
      const isCall = method === "tools/call" && id !== null && typeof name === "string";
      if (isCall && name === WHOLE_RESULT.name) return toClient(wholeResult(message, input), undefined, true);
      const ruling = isCall ? options.rule({ tool: `${options.server}/${name}`, input }) : null;
      if (method === "tools/list" && id !== null) awaited.set(id, listed);

      if (method === "notifications/cancelled") cancel(message, extra);
      else if (!ruling || id === null) toServer(message, extra, false);
      else if (ruling.decision.outcome === "reject") {
        ruling.close();
        toClient(refusal(message, ruling.note ?? ""), undefined, true);
      } else call(message, id, extra, ruling);
    },
    fromServer(message, extra) {
      // The server's own requests have ids too, from a series of their own.
      const id = "method" in message ? null : idOf(message);
      const resolve = id === null ? undefined : awaited.get(id);
      if (id !== null) awaited.delete(id);
      if (resolve) resolve({ response: message, extra });
      else toClient(message, extra, false);
    },
    settled: () =>
      new Promise<void>((resolve) => {
        onSettled = resolve;
        if (open === 0) resolve();
      }),
    abandon() {
      for (const resolve of awaited.values()) resolve(null);
      awaited.clear();
    },
  };
}
