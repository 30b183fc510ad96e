import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../config.ts";
import { SanchoError } from "../../errors.ts";
import { log } from "../../log.ts";
import { ADDRESS_HEADER, TARGET_HEADER } from "../host.ts";
import { describeFailure } from "../respond.ts";
import type { Handler } from "./dashboard.ts";
import { addressOf, checkSource, setSecurityHeaders } from "./guard.ts";

interface Site {
  handle: Handler;
  hasTeam(): Promise<boolean>;
}

export interface Listener {
  port: number;
  open(site: Site): void;
  /** Takes no more requests, and lets those under way finish. */
  drain(): Promise<void>;
}

const DRAIN_MS = 20_000;

function refuse(response: ServerResponse, error: unknown): void {
  const { status, code, message, headers } = describeFailure(error);
  if (response.headersSent) response.destroy();
  else {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify({ error: { code, message } }));
  }
}

function logWhenDone({ method, url = "", headers }: IncomingMessage, response: ServerResponse): void {
  const started = Date.now();
  // Without the query, which may hold an invitation's code.
  const asked = { method, path: url.split("?")[0], address: headers[ADDRESS_HEADER] };
  response.on("close", () =>
    log.info("request", { ...asked, status: response.statusCode, ms: Date.now() - started }),
  );
}

/** Takes the port first, so that a port in use is reported at once. Until it is opened, it answers 503. */
export async function listen(host: string, port: number, config: Config): Promise<Listener> {
  let site: Site | undefined;
  let underWay = 0;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    request.headers[ADDRESS_HEADER] = addressOf(request, config.proxies);
    request.headers[TARGET_HEADER] = request.url;
    if (config.logRequests) logWhenDone(request, response);
    if (!site) throw new SanchoError("unavailable", "Sancho is starting or stopping.");
    const { handle, hasTeam } = site;
    await checkSource(request, config.publicUrl, hasTeam);
    setSecurityHeaders(request, response);
    // Exporters that are given only the dashboard's address add these paths themselves.
    if (request.url === "/v1/traces" || request.url === "/v1/logs")
      request.url = `/api/v1/otlp${request.url}`;
    await handle(request, response);
  }

  // No limit on a request's length: an upload of gigabytes takes what it takes. Idle connections outlast
  // a load balancer's usual minute, or it would send requests down one that is closing.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, (request, response) => {
    underWay++;
    response.on("close", () => underWay--);
    answer(request, response).catch((error: unknown) => refuse(response, error));
  });
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === "EADDRINUSE" ? "is already in use" : `cannot be opened on ${host} (${code})`;
    throw new SanchoError("unavailable", `Port ${port} ${reason}; choose another with --port.`);
  });
  return {
    port: (server.address() as AddressInfo).port,
    open(ready) {
      site = ready;
    },
    async drain() {
      site = undefined;
      server.close();
      for (const until = Date.now() + DRAIN_MS; underWay > 0 && Date.now() < until; ) await sleep(20);
      server.closeAllConnections();
    },
  };
}
