import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { type Database, pingDatabase } from "../../services/open.ts";
import type { Auth } from "../../services/team/better-auth.ts";
import { join } from "../../services/team/join.ts";
import { limitGuesses, limitSignIns } from "../../services/team/limits.ts";
import { passwordCredential, passwordSchema } from "../../services/team/password.ts";
import { emailSchema, nameSchema } from "../../services/team/people.ts";
import { parseInput } from "../../services/verb.ts";
import { readJsonBody } from "../body.ts";
import { ADDRESS_HEADER } from "../host.ts";
import { localPath } from "../local-path.ts";

interface Means {
  db: Database;
  url: string;
  auth(): Promise<Auth>;
  oidcAuth?: () => Promise<Auth>;
}

// Strangers may send these bodies.
const MAX_BODY_BYTES = 16 * 1024;

const read = async <Shape extends z.ZodRawShape>(request: Request, shape: Shape) =>
  parseInput(z.object(shape), await readJsonBody(request, MAX_BODY_BYTES));

/** Keeps better-auth's cookies and drops its body, which would show the cookie's value to scripts. */
function withCookies({ headers }: Response, body: object = {}): Response {
  return Response.json(body, {
    headers: headers.getSetCookie().map((cookie): [string, string] => ["set-cookie", cookie]),
  });
}

async function signIn(
  { auth, db }: Means,
  { headers }: Request,
  email: string,
  password: string,
): Promise<Response> {
  const response = await (await auth()).api.signInEmail({
    body: { email, password },
    headers,
    asResponse: true,
  });
  // better-auth hides why it failed, and a database that is away is no wrong password.
  if (response.status >= 500) await pingDatabase(db);
  if (!response.ok) throw new SanchoError("unauthenticated", "The email address or the password is wrong.");
  return withCookies(response);
}

function providerOf({ oidcAuth }: Means): Promise<Auth> {
  if (!oidcAuth) throw new SanchoError("not_found", "No OIDC provider is set up.");
  return oidcAuth();
}

/** All that a stranger can reach. better-auth's other endpoints, sign-up among them, are not served. */
export const authRoutes: Record<string, (means: Means, request: Request) => Promise<Response>> = {
  async "POST /sign-in"(means, request) {
    const { email, password } = await read(request, { email: emailSchema, password: z.string().max(128) });
    await limitGuesses(means.db, email);
    return signIn(means, request, email, password);
  },

  async "POST /join"(means, request) {
    const shape = { code: z.string(), name: nameSchema.optional(), password: passwordSchema };
    const { code, name, password } = await read(request, shape);
    const email = await join(means.db, code, name, await passwordCredential(password));
    return signIn(means, request, email, password);
  },

  "POST /sign-out": async ({ auth }, { headers }) =>
    withCookies(await (await auth()).api.signOut({ headers, asResponse: true })),

  async "POST /oidc"(means, request) {
    const { next, code } = await read(request, { next: z.string().optional(), code: z.string().optional() });
    const response = await (await providerOf(means)).api.signInSocial({
      body: {
        provider: "oidc",
        callbackURL: localPath(next),
        errorCallbackURL: code ? `/join?${new URLSearchParams({ code })}` : "/sign-in",
        additionalData: { invitation: code },
      },
      headers: request.headers,
      asResponse: true,
    });
    if (!response.ok)
      throw new SanchoError(
        "unavailable",
        "The sign-in provider cannot be reached; the server's log says why.",
      );
    return withCookies(response, await response.json());
  },

  async "GET /callback/oidc"(means, { url, headers }) {
    // Behind a proxy the request's own address is not the one that the provider was given.
    const callback = `${means.url}/api/auth/callback/oidc${new URL(url).search}`;
    return (await providerOf(means)).handler(new Request(callback, { headers }));
  },
};

export async function answerAuth(means: Means, request: Request, path: string): Promise<Response> {
  const answer = authRoutes[`${request.method} /${path}`];
  if (!answer) throw new SanchoError("not_found", `There is no ${request.method} /api/auth/${path}.`);
  await limitSignIns(means.db, request.headers.get(ADDRESS_HEADER) ?? "");
  return answer(means, request);
}
