import { randomBytes } from "node:crypto";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { getOAuthState } from "better-auth/api";
import { type BetterAuthOptions, betterAuth } from "better-auth/minimal";
import { type GenericOAuthConfig, genericOAuth } from "better-auth/plugins/generic-oauth";
import type { OidcConfig } from "../../config.ts";
import type { Db } from "../../db/db.ts";
import { messageOf } from "../../errors.ts";
import { log } from "../../log.ts";
import { findInvitation, join } from "./join.ts";
import { isNameTaken } from "./names.ts";

const SIGNED_IN_FOR_SECONDS = 30 * 24 * 60 * 60;

async function readSecret({ prisma }: Db): Promise<string> {
  await prisma.authSecret.createMany({
    data: { secret: randomBytes(32).toString("hex") },
    skipDuplicates: true,
  });
  return (await prisma.authSecret.findFirstOrThrow()).secret;
}

function provider(db: Db, { discoveryUrl, clientId, clientSecret }: OidcConfig): GenericOAuthConfig {
  return {
    providerId: "oidc",
    discoveryUrl,
    // With any header set, discovery follows no redirect to another site.
    discoveryHeaders: { accept: "application/json" },
    clientId,
    clientSecret,
    scopes: ["openid", "email", "profile"],
    requireIdTokenVerification: true,
    disableProviderLogout: true,
    disableSignUp: true,
    // Runs once the ID token is verified and before the person is looked up, so one who was invited is there by then.
    async mapProfileToUser({ sub, email, name }) {
      const code: unknown = (await getOAuthState())?.invitation;
      if (typeof code !== "string") return {};
      const invitation = await findInvitation(db, code);
      if (!invitation || invitation.email !== email?.toLowerCase()) return {};
      // They cannot choose another name here, so a namesake goes by their address.
      const given = name?.slice(0, 100).trim();
      const free = given && !(await isNameTaken(db, given)) ? given : undefined;
      await join(db, code, free, { providerId: "oidc", accountId: String(sub) });
      return {};
    },
  };
}

/** better-auth checks passwords, speaks OIDC and keeps cookies. It never makes a person: only `join` and `createAdmin` do. */
export async function createAuth(db: Db, baseURL: string, oidc?: OidcConfig) {
  return betterAuth({
    baseURL,
    secret: await readSecret(db),
    database: prismaAdapter(db.prisma, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { role: { type: "string", required: true, input: false } } },
    // A page cannot renew its cookie, so the period is fixed.
    session: { modelName: "signIn", expiresIn: SIGNED_IN_FOR_SECONDS, disableSessionRefresh: true },
    account: { encryptOAuthTokens: true },
    plugins: oidc ? [genericOAuth({ config: [provider(db, oidc)] })] : [],
    advanced: { cookiePrefix: "sancho", useSecureCookies: baseURL.startsWith("https:") },
    onAPIError: { errorURL: "/sign-in" },
    // Sancho's own limits hold over all servers.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: {
      level: "error",
      log: (_level, message, cause) =>
        log.error("A sign-in failed", cause ? `${message} ${messageOf(cause)}` : message),
    },
  } satisfies BetterAuthOptions);
}

export type Auth = Awaited<ReturnType<typeof createAuth>>;
