import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import { SanchoError } from "../../errors.ts";
import { log } from "../../log.ts";
import type { Handler } from "./dashboard.ts";
import { refusalOf, setSecurityHeaders } from "./guard.ts";

function refuse(response: ServerResponse, status: number, code: string, message: string): void {
  response
    .writeHead(status, { "content-type": "application/json" })
    .end(JSON.stringify({ error: { code, message } }));
}

/** Takes the port first, so that a port in use is reported at once. Until `handler` gives one, it answers 503. */
export async function listen(
  host: string,
  port: number,
  handler: () => Handler | undefined,
): Promise<Server> {
  // No limit on a request's length: an upload of gigabytes takes what it takes.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    const refusal = refusalOf(request);
    if (refusal) return refuse(response, 403, "forbidden", refusal);
    const handle = handler();
    if (!handle)
      return refuse(response.setHeader("retry-after", "1"), 503, "unavailable", "Sancho is starting.");
    setSecurityHeaders(request, response);
    // Exporters that are given only the dashboard's address add these paths themselves.
    if (request.url === "/v1/traces" || request.url === "/v1/logs")
      request.url = `/api/v1/otlp${request.url}`;
    handle(request, response).catch((error: unknown) => {
      log.error("A request failed", error);
      response.destroy();
    });
  });
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === "EADDRINUSE" ? "is already in use" : `cannot be opened on ${host} (${code})`;
    throw new SanchoError("unavailable", `Port ${port} ${reason}; choose another with --port.`);
  });
  return server;
}
