import { z } from "zod";
import { SanchoError } from "./errors.ts";

const address = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address", abort: true });

const wholeNumber = (least: number) => {
  const error = `must be a whole number, ${least} or more`;
  return z.coerce.number({ error }).int({ error }).min(least, { error });
};

const environmentSchema = z.object({
  SANCHO_PUBLIC_URL: address
    .refine((text) => new URL(text).pathname === "/", "must have no path")
    .transform((text) => new URL(text).origin)
    .optional(),
  SANCHO_PROXIES: wholeNumber(0).default(0),
  SANCHO_INGEST_LIMIT: wholeNumber(1).default(12_000),
  SANCHO_LOG_REQUESTS: z.stringbool({ error: "must be true or false" }).default(false),
  SANCHO_OIDC_ISSUER: address.optional(),
  SANCHO_OIDC_CLIENT_ID: z.string().optional(),
  SANCHO_OIDC_CLIENT_SECRET: z.string().optional(),
  SANCHO_OIDC_NAME: z.string().default("single sign-on"),
});

export interface OidcConfig {
  name: string;
  discoveryUrl: string;
  clientId: string;
  clientSecret?: string;
}

export interface Config {
  publicUrl?: string;
  /** How many proxies stand before the server, each adding to X-Forwarded-For. */
  proxies: number;
  ingestLimit: number;
  logRequests: boolean;
  oidc?: OidcConfig;
}

function oidcOf(set: z.output<typeof environmentSchema>): OidcConfig | undefined {
  const { SANCHO_OIDC_ISSUER: issuer, SANCHO_OIDC_CLIENT_ID: clientId } = set;
  if (!issuer && !clientId && !set.SANCHO_OIDC_CLIENT_SECRET) return undefined;
  if (!issuer || !clientId)
    throw new SanchoError("invalid", "OIDC needs both SANCHO_OIDC_ISSUER and SANCHO_OIDC_CLIENT_ID.");
  return {
    name: set.SANCHO_OIDC_NAME,
    discoveryUrl: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId,
    clientSecret: set.SANCHO_OIDC_CLIENT_SECRET,
  };
}

/** The server's settings. An empty variable counts as unset, as compose files leave them. */
export function readConfig(env: Record<string, string | undefined> = process.env): Config {
  const present = Object.keys(environmentSchema.shape).map((name) => [name, env[name] || undefined]);
  const { data: set, error } = environmentSchema.safeParse(Object.fromEntries(present));
  if (error) {
    const causes = error.issues.map(({ path, message }) => `${path.join()} ${message}`);
    throw new SanchoError("invalid", `${causes.join("; ")}.`);
  }
  return {
    publicUrl: set.SANCHO_PUBLIC_URL,
    proxies: set.SANCHO_PROXIES,
    ingestLimit: set.SANCHO_INGEST_LIMIT,
    logRequests: set.SANCHO_LOG_REQUESTS,
    oidc: oidcOf(set),
  };
}
