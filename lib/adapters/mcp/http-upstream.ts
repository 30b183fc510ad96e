import { type JSONRPCMessage, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { messageOf } from "../../errors.ts";
import { warn } from "../stderr.ts";
import type { Ending } from "../wrapper/signals.ts";
import { errorResponse, idOf, isStateless, paramsOf, type RequestId } from "./messages.ts";
import { paramHeaders } from "./param-headers.ts";
import type { Upstream } from "./upstream.ts";

interface Open {
  request: JsonObject;
  abort: AbortController;
}

interface Post {
  line: string;
  retryAfter: string | null;
}

function reasonOf(error: unknown): string {
  const { cause, data } = error as { cause?: unknown; data?: { status?: number } };
  return `${data?.status ? `HTTP ${data.status}, ` : ""}${messageOf(cause ?? error).slice(0, 500)}`;
}

/** A Streamable HTTP server, spoken to in whichever revision the client speaks. */
export async function httpUpstream(
  url: URL,
  headers: Headers,
  receive: (line: string) => void,
): Promise<Upstream> {
  const open = new Map<RequestId, Open>();
  const schemas = new Map<Json | undefined, Json | undefined>();
  // By the body that the transport writes, which rounds 64-bit numbers. Nor do its errors tell how long to wait.
  const posts = new Map<unknown, Post>();
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    async fetch(to, init) {
      const post = posts.get(init?.body);
      const response = await fetch(to, { ...init, body: post?.line ?? init?.body });
      if (post) post.retryAfter = response.headers.get("retry-after");
      return response;
    },
  });
  let clientHasGone = false;
  let finish = (_ending: Ending): void => {};
  const ended = new Promise<Ending>((resolve) => {
    finish = resolve;
  });

  function closeIfDone(): void {
    const awaited = [...open.values()].some(({ request }) => request.method !== "subscriptions/listen");
    if (!clientHasGone || awaited) return;
    const done = (): void => finish({ code: 0, signal: null });
    transport.terminateSession().then(done, done);
    setTimeout(done, 2000);
  }

  function deliver(message: JsonObject): void {
    const id = "method" in message ? null : idOf(message);
    const method = id === null ? null : open.get(id)?.request.method;
    const result = isObject(message.result) ? message.result : {};
    if (method === "initialize" && typeof result.protocolVersion === "string")
      transport.setProtocolVersion(result.protocolVersion);
    if (method === "tools/list" && Array.isArray(result.tools)) {
      for (const tool of result.tools) if (isObject(tool)) schemas.set(tool.name, tool.inputSchema);
    }
    if (id !== null) open.delete(id);
    receive(JSON.stringify(message));
    // Later, since a retry may follow this answer.
    setImmediate(closeIfDone);
  }

  async function post(message: JsonObject, line: string): Promise<void> {
    const id = "method" in message ? idOf(message) : null;
    const params = paramsOf(message);
    const entry = { request: message, abort: new AbortController() };
    const fail = (reason: string): void => {
      if (id !== null && open.get(id) === entry)
        deliver(errorResponse(id, `The server at ${url.origin} failed: ${reason}`));
    };
    if (id !== null) open.set(id, entry);
    const mirrored = message.method === "tools/call" && isStateless(message);
    const written = JSON.stringify(message);
    const sent: Post = { line, retryAfter: null };
    posts.set(written, sent);
    try {
      await transport.send(message as JSONRPCMessage, {
        headers: Object.fromEntries(mirrored ? paramHeaders(schemas.get(params.name), params.arguments) : []),
        requestSignal: entry.abort.signal,
        onRequestStreamEnd: () => fail("it closed the stream without an answer"),
      });
    } catch (error) {
      if (id === null) warn(`The server at ${url.origin} failed: ${reasonOf(error)}`);
      fail(reasonOf(error) + (sent.retryAfter ? `\nRetry-After: ${sent.retryAfter}` : ""));
    } finally {
      posts.delete(written);
    }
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

  // Over stdio the order of messages is given; here what follows the handshake must wait for its session id.
  let handshake = Promise.resolve();
  function send(line: string): void {
    const message = parseJson(line);
    if (Array.isArray(message)) for (const item of message) send(JSON.stringify(item));
    else if (!isObject(message)) warn("The client sent a line that is no JSON-RPC message.");
    else {
      const posted = handshake.then(() => (cancels(message) ? undefined : post(message, line)));
      if (message.method === "initialize" || message.method === "notifications/initialized")
        handshake = posted;
    }
  }

  transport.onmessage = (message) => deliver(message as JsonObject);
  await transport.start();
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
