import type { Config } from "../../config.ts";
import { SanchoError } from "../../errors.ts";
import { type Actor, OWNER } from "../../services/context.ts";
import { type Database, pingDatabase } from "../../services/open.ts";
import { actorOf, actorOfToken, hashSecret, hasTeam } from "../../services/team/actors.ts";
import type { Auth } from "../../services/team/better-auth.ts";
import { findInvitation } from "../../services/team/join.ts";
import type { Host } from "../host.ts";
import { answerAuth } from "./auth-routes.ts";

interface GateOptions {
  database: Database;
  config: Config;
  /** Where browsers find this server. */
  url: string;
  /** What this computer's commands show to act as the owner. */
  ownerSecret?: string;
  wake(): void;
}

export interface Gate extends Host {
  hasTeam(): Promise<boolean>;
}

/** Made on first use, and again if that failed. */
function lazily<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** Decides who each request is from. Sign-in begins as soon as any process makes the first admin. */
export function openGate({ database: db, config, url, ownerSecret, wake }: GateOptions): Gate {
  let team = false;
  async function inTeam(): Promise<boolean> {
    if (!team && (await hasTeam(db))) team = true;
    return team;
  }
  const load = (oidc?: Config["oidc"]): (() => Promise<Auth>) =>
    lazily(async () => (await import("../../services/team/better-auth.ts")).createAuth(db, url, oidc));
  const auth = load();
  // Apart, since it waits for the provider, and passwords must work while that is down.
  const oidcAuth = config.oidc && load(config.oidc);

  /** better-auth hides why it failed, so the database is asked whether it is the cause. */
  async function withCause(error: unknown): Promise<never> {
    await pingDatabase(db);
    throw error;
  }

  async function identify(headers: Headers): Promise<Actor> {
    const bearer = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    if (bearer && ownerSecret && hashSecret(bearer) === hashSecret(ownerSecret)) return OWNER;
    const byToken = bearer && (await actorOfToken(db, bearer));
    if (byToken) return byToken;
    const signedIn =
      headers.has("cookie") && (await (await auth()).api.getSession({ headers }).catch(withCause));
    if (signedIn) return actorOf(signedIn.user);
    throw new SanchoError(
      "unauthenticated",
      bearer ? "This token is unknown, revoked or expired." : "Sign in, or send a token (SANCHO_TOKEN).",
    );
  }

  return {
    hasTeam: inTeam,
    async contextFor(headers) {
      const alone = !(await inTeam());
      return { db, actor: alone ? OWNER : await identify(headers), alone, wake };
    },
    entrance: async (code) => ({
      alone: !(await inTeam()),
      provider: config.oidc?.name ?? null,
      invitation: code ? await findInvitation(db, code) : null,
    }),
    async authenticate(request, path) {
      if (!(await inTeam()))
        throw new SanchoError("conflict", "Sign-in is not set up; `sancho admin create` turns it on.");
      return answerAuth({ db, url, auth, oidcAuth }, request, path);
    },
    checkHealth: () => pingDatabase(db),
  };
}
