import { Agent, type IncomingMessage, type ServerResponse } from "node:http";
import { Agent as TlsAgent } from "node:https";
import type { Socket } from "node:net";
import type { Stream } from "node:stream";
import { createProxyServer, type ProxyServerOptions } from "httpxy";
import { isLoopback } from "../../url.ts";
import type { Head } from "./bodies.ts";

export interface HttpUpstream {
  /** Sends the request, with `body` in place of its own if given, and resolves once the answer's headers are in. */
  send(request: IncomingMessage, response: ServerResponse, body: Buffer | null): Promise<IncomingMessage>;
  upgrade(request: IncomingMessage, socket: Socket, head: Buffer): void;
}

/** Servers close an idle connection after two seconds or more, and a request that crosses the closing is lost. */
const IDLE_MS = 1000;

/** The pool's own `timeout` would set two timers for each request. */
function closeIdle(pool: Agent): void {
  const readBefore = new WeakMap<Socket, number>();
  setInterval(() => {
    for (const socket of Object.values(pool.freeSockets).flatMap((free) => free ?? [])) {
      if (readBefore.get(socket) === socket.bytesRead) socket.destroy().emit("agentRemove");
      readBefore.set(socket, socket.bytesRead);
    }
  }, IDLE_MS / 2).unref();
}

/** These speak of one connection, not of the message. */
const PER_CONNECTION = /^(?:connection|keep-alive|proxy-connection|transfer-encoding|upgrade)$/i;

/** The proxy only pipes a body, and a real stream is slow to set up. */
const inOneWrite = (body: Buffer): Stream =>
  ({ pipe: (sink: NodeJS.WritableStream) => sink.end(body) }) as unknown as Stream;

/** The server behind the proxy, and no other: a redirect goes back to the client. */
export function httpUpstream(target: URL): HttpUpstream {
  const proxy = createProxyServer();
  const { protocol, host, hostname, port } = target;
  const server = { protocol, host, hostname: hostname.replace(/^\[|\]$/g, ""), port };
  // Told the client's own Host, a server on this computer writes links that lead back through the proxy.
  const changeOrigin = !isLoopback(hostname);
  // All in one object, since httpxy is slow to merge the proxy's options into a request's.
  const options = (agent?: Agent | false, buffer?: Stream): ProxyServerOptions => ({
    target: server,
    changeOrigin,
    selfHandleResponse: true,
    prependPath: true,
    agent,
    buffer,
  });
  const pool = new (protocol === "https:" ? TlsAgent : Agent)({ keepAlive: true });
  closeIdle(pool);
  const awaited = new WeakMap<
    object,
    { resolve(answer: IncomingMessage): void; reject(error: unknown): void }
  >();
  proxy.on("proxyRes", (answer, request) => awaited.get(request)?.resolve(answer));
  proxy.on("error", (error, request) => request && awaited.get(request)?.reject(error));
  proxy.on("econnreset", (error, request) => awaited.get(request)?.reject(error));
  return {
    send: (request, response, body) =>
      new Promise((resolve, reject) => {
        awaited.set(request, { resolve, reject });
        // A server that is asked to close need not say that it will, and the pool would use that connection again.
        // So the client's wish stays here, and a chunked upload, for which httpxy asks it, gets a connection of its own.
        request.headers.connection = "keep-alive";
        const agent = "transfer-encoding" in request.headers ? false : pool;
        proxy.web(request, response, options(agent, body ? inOneWrite(body) : undefined)).catch(reject);
      }),
    upgrade: (request, socket, head) =>
      void proxy.ws(request, socket, options(), head).catch(() => socket.destroy()),
  };
}

/** Hands an answer to the client as it came: status, headers in their order and spelling, and the body as it arrives. */
export function passOn(
  answer: IncomingMessage,
  head: Head | null,
  response: ServerResponse,
  added: string[],
): void {
  const { statusCode = 502, statusMessage, rawHeaders } = answer;
  const own = rawHeaders.filter((_, at) => !PER_CONNECTION.test(rawHeaders[at - (at % 2)] ?? ""));
  response.writeHead(statusCode, statusMessage, [...own, ...added]);
  if (head?.whole) response.end(head.bytes);
  // Most answers have arrived whole, and go out in one write.
  else if (!head && answer.complete) response.end(answer.read());
  else {
    if (head) response.write(head.bytes);
    // A stream of events may be silent for a long time.
    else if (answer.readableLength === 0) response.flushHeaders();
    answer.pipe(response);
  }
}
