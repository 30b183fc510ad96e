import type { Context } from "../services/context.ts";
import type { Invitation } from "../services/team/invitations.ts";

/** What the pages that come before sign-in may know. */
export interface Entrance {
  alone: boolean;
  /** The OIDC provider's name, if there is one. */
  provider: string | null;
  invitation: Invitation | null;
}

/** What `sancho serve` hands to the dashboard, which is bundled apart and opens no database of its own. */
export interface Host {
  /** Throws `unauthenticated` when the request must sign in first. */
  contextFor(headers: Headers): Promise<Context>;
  /** `code` is that of an invitation's link. */
  entrance(code?: string): Promise<Entrance>;
  /** Answers a request under /api/auth; `path` is what follows that. */
  authenticate(request: Request, path: string): Promise<Response>;
  /** Throws when the database does not answer. */
  checkHealth(): Promise<void>;
}

/** Set by the server on every request, whatever the client sent: who is asking, and for which path and query. */
export const ADDRESS_HEADER = "x-sancho-address";
export const TARGET_HEADER = "x-sancho-target";

const shared = globalThis as { sanchoHost?: Host };

export function setHost(host: Host): void {
  shared.sanchoHost = host;
}

export function getHost(): Host {
  if (!shared.sanchoHost)
    throw new Error("Start the dashboard with `sancho serve`, not with Next's own command.");
  return shared.sanchoHost;
}
