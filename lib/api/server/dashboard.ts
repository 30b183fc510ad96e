import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SanchoError } from "../../errors.ts";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface NextApp {
  prepare(): Promise<void>;
  getRequestHandler(): Handler;
}

/** Loads the built pages, which lie beside the command line's bundle with their own copy of Next. */
export async function loadDashboard(hostname: string, port: number): Promise<Handler> {
  const dir = join(fileURLToPath(import.meta.url), "..", "..", "web");
  const manifest = join(dir, ".next", "required-server-files.json");
  if (!existsSync(manifest))
    throw new SanchoError("unavailable", "The dashboard is not built yet; run `npm run build`.");
  const { config } = JSON.parse(readFileSync(manifest, "utf8")) as { config: object };
  // What Next's own standalone server sets; it is not used because it would own the socket and the signals.
  Object.assign(process.env, {
    NODE_ENV: "production",
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  // Next logs to the console even when quiet, and stdout is for results.
  Object.assign(console, { log: console.error, info: console.error, debug: console.error });
  const next = createRequire(join(dir, "server.js"))("next") as (options: object) => NextApp;
  const app = next({ dir, dev: false, hostname, port, quiet: true });
  await app.prepare();
  return app.getRequestHandler();
}
