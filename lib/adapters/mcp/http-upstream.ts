import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { warn } from "../stderr.ts";
import type { Ending } from "../wrapper/signals.ts";
import { connectHttp, type Failure } from "./http-wire.ts";
import { errorResponse, idOf, isStateless, paramsOf, type RequestId } from "./messages.ts";
import { paramHeaders } from "./param-headers.ts";
import type { Upstream } from "./upstream.ts";

interface Open {
  request: JsonObject;
  abort: AbortController;
  /** Takes the answer to a request of the proxy's own, which the client must not see. */
  own?: (response: JsonObject) => void;
}

const INITIALIZED = { jsonrpc: "2.0", method: "notifications/initialized" };

/** The requests that a session remembers, by what a later one replaces. */
function standingKey(request: JsonObject): string | null {
  if (request.method === "initialize" || request.method === "logging/setLevel") return request.method;
  return /^resources\/(un)?subscribe$/.test(String(request.method)) ? `uri ${paramsOf(request).uri}` : null;
}

/** A Streamable HTTP server, spoken to in whichever revision the client speaks. */
export async function httpUpstream(
  url: URL,
  headers: Headers,
  receive: (line: string) => void,
): Promise<Upstream> {
  const open = new Map<RequestId, Open>();
  const schemas = new Map<Json | undefined, Json | undefined>();
  const standing = new Map<string, JsonObject>();
  const wire = await connectHttp(url, headers, deliver);
  // Over stdio the order of messages is given; here what follows a handshake must wait for its session id.
  let handshake = Promise.resolve();
  let renewal: { of: string; done: Promise<void> } | null = null;
  let ownRequests = 0;
  let clientHasGone = false;
  let finish = (_ending: Ending): void => {};
  const ended = new Promise<Ending>((resolve) => {
    finish = resolve;
  });

  function closeIfDone(): void {
    const awaited = [...open.values()].some(({ request }) => request.method !== "subscriptions/listen");
    if (!clientHasGone || awaited) return;
    const done = (): void => finish({ code: 0, signal: null });
    wire.endSession().then(done, done);
    setTimeout(done, 2000);
  }

  function deliver(message: JsonObject, line = JSON.stringify(message)): void {
    const id = "method" in message ? null : idOf(message);
    const { request, own } = (id !== null && open.get(id)) || {};
    const result = isObject(message.result) ? message.result : null;
    if (request?.method === "initialize" && typeof result?.protocolVersion === "string")
      wire.setVersion(result.protocolVersion);
    if (request?.method === "tools/list" && Array.isArray(result?.tools)) {
      for (const tool of result.tools) if (isObject(tool)) schemas.set(tool.name, tool.inputSchema);
    }
    const key = request && result && standingKey(request);
    if (key && request.method === "resources/unsubscribe") standing.delete(key);
    else if (key) standing.set(key, request);
    if (id !== null) open.delete(id);
    if (own) own(message);
    else receive(line);
    // Later, since a retry may follow this answer.
    setImmediate(closeIfDone);
  }

  /** The client cannot know that the session has gone, so the proxy starts the next one as the client did the last. */
  async function renewSession(): Promise<void> {
    for (const earlier of [...standing.values()]) {
      const request = { ...earlier, id: `sancho-session-${++ownRequests}` };
      const { result } = await new Promise<JsonObject>(
        (own) => void post(request, JSON.stringify(request), own),
      );
      if (earlier.method !== "initialize") continue;
      if (!isObject(result)) {
        renewal = null;
        return;
      }
      await post(INITIALIZED, JSON.stringify(INITIALIZED));
    }
  }

  async function post(message: JsonObject, line: string, own?: Open["own"]): Promise<void> {
    const id = "method" in message ? idOf(message) : null;
    const params = paramsOf(message);
    const entry = { request: message, abort: new AbortController(), own };
    const isOpen = (): boolean => id !== null && open.get(id) === entry;
    const fail = (reason: string): void => {
      const text = `The server at ${url.origin} failed: ${reason}`;
      if (id === null) warn(text);
      else if (isOpen()) deliver(errorResponse(id, text));
    };
    if (id !== null) open.set(id, entry);
    const mirrored = message.method === "tools/call" && isStateless(message);
    const attempt = (): Promise<Failure | null> =>
      wire.post(message, line, {
        headers: Object.fromEntries(mirrored ? paramHeaders(schemas.get(params.name), params.arguments) : []),
        requestSignal: entry.abort.signal,
        onRequestStreamEnd: () => fail("it closed the stream without an answer"),
      });
    let failure = await attempt();
    // The server has not run a request of a session that it does not know, so any may be sent again.
    if (failure?.lostSession && isOpen() && !own) {
      if (renewal?.of !== failure.lostSession) renewal = { of: failure.lostSession, done: renewSession() };
      handshake = renewal.done;
      await handshake;
      if (isOpen()) failure = await attempt();
    }
    if (failure) fail(failure.reason);
  }

  /** In the stateless revision a request is cancelled by closing its stream, and the notice is not sent. */
  function cancels(message: JsonObject): boolean {
    const id =
      message.method === "notifications/cancelled" ? idOf({ id: paramsOf(message).requestId ?? null }) : null;
    const entry = id === null ? undefined : open.get(id);
    if (id === null || !entry) return false;
    open.delete(id);
    if (isStateless(entry.request)) entry.abort.abort();
    return entry.abort.signal.aborted;
  }

  function send(line: string): void {
    const message = parseJson(line);
    if (!isObject(message)) warn("The client sent a line that is no JSON-RPC message.");
    else {
      const posted = handshake.then(() => (cancels(message) ? undefined : post(message, line)));
      if (message.method === "initialize" || message.method === "notifications/initialized")
        handshake = posted;
    }
  }

  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const)
    process.on(signal, () => finish({ code: null, signal }));
  return {
    send,
    end() {
      void handshake.then(() => {
        clientHasGone = true;
        closeIfDone();
      });
    },
    ended,
  };
}
