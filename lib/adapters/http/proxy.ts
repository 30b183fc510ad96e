import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { Socket } from "node:net";
import { messageOf } from "../../errors.ts";
import { isLoopback } from "../../url.ts";
import { warn } from "../stderr.ts";
import { exchange, type Route, refuse } from "./exchange.ts";
import { httpUpstream } from "./upstream.ts";

export interface HttpProxyOptions extends Pick<Route, "context" | "tool"> {
  target: URL;
  host: string;
  port: number;
}

const MAX_HEADER_BYTES = 256 << 10;
const DOT_SEGMENT = /^[^?]*(?:[/\\]|%2f|%5c)(?:\.|%2e){2}(?:[/\\?;#]|%2f|%5c|$)/i;

/** Listens before a REST or GraphQL server. A request's path is added to the target's. */
export async function startHttpProxy({
  context,
  tool,
  target,
  host,
  port,
}: HttpProxyOptions): Promise<Server> {
  const base = target.pathname.replace(/\/$/, "");
  const below = (path: string): string => {
    // The server's own links and redirects hold the URL's path already.
    if (`${path}/`.startsWith(`${base}/`)) return path.slice(base.length);
    return path === "/" ? target.pathname.slice(base.length) : path;
  };
  const upstream = httpUpstream(target);
  const route = { context, tool, upstream, base, below };

  const replacesHost = isLoopback(host) && !isLoopback(target.hostname);

  function objection({ url = "", headers }: IncomingMessage): string | null {
    if (!url.startsWith("/")) return "Ask for a path: this proxy stands before one server.";
    if (base && DOT_SEGMENT.test(url)) return "The path leads out of the URL that this proxy stands before.";
    // The server cannot check a Host that the proxy replaces, so a web page could reach it by DNS rebinding.
    const foreign = replacesHost && !isLoopback((headers.host ?? "localhost").replace(/:\d+$/, ""));
    return foreign ? "Call this proxy as localhost, or start it with --host." : null;
  }

  // An upload may take as long as the server allows, and most servers take longer headers than Node.
  const server = createServer({ requestTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES }, (request, response) => {
    const reason = objection(request);
    if (reason) return refuse(response, 400, `sancho: ${reason}`);
    Promise.resolve(context.inTurn(() => exchange(route, request, response))).catch((error: unknown) => {
      if (!request.errored) warn(`A request failed: ${messageOf(error)}`);
      response.destroy();
    });
  });
  server.on("upgrade", (request: IncomingMessage, socket: Socket, head: Buffer) => {
    if (/^websocket$/i.test(request.headers.upgrade ?? "")) {
      if (objection(request)) return void socket.destroy();
      request.url = (request.url ?? "/").replace(/^[^?]*/, (path) => base + below(path));
      return upstream.upgrade(request, socket, head);
    }
    // Java's client and `curl --http2` offer h2c with ordinary requests. Without the offer they are read again as such.
    const lines = request.rawHeaders.flatMap((name, at, all) =>
      at % 2 || /^(upgrade|http2-settings|connection)$/i.test(name) ? [] : `${name}: ${all[at + 1]}\r\n`,
    );
    const start = `${request.method} ${request.url} HTTP/${request.httpVersion}\r\n${lines.join("")}\r\n`;
    socket.unshift(Buffer.concat([Buffer.from(start, "latin1"), head]));
    server.emit("connection", socket);
  });
  await once(server.listen(port, host), "listening");
  return server;
}
