import type { Context } from "../services/context.ts";

/** What `sancho serve` hands to the dashboard, which is bundled apart and opens no database of its own. */
export interface Host {
  /** Throws `unauthenticated` when the request must sign in first. */
  contextFor(headers: Headers): Promise<Context>;
  /** Throws when the database does not answer. */
  checkHealth(): Promise<void>;
}

const shared = globalThis as { sanchoHost?: Host };

export function setHost(host: Host): void {
  shared.sanchoHost = host;
}

export function getHost(): Host {
  if (!shared.sanchoHost)
    throw new Error("Start the dashboard with `sancho serve`, not with Next's own command.");
  return shared.sanchoHost;
}
