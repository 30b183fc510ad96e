import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { SanchoError } from "../../errors.ts";
import { isLoopback } from "../../url.ts";

/** Throws if some other web page may have made the request. `hasTeam` is asked only when it matters. */
export async function checkSource(
  { headers, method }: IncomingMessage,
  publicUrl: string | undefined,
  hasTeam: () => Promise<boolean>,
): Promise<void> {
  const { host = "", origin } = headers;
  const local = isLoopback(host.replace(/:\d+$/, ""));
  // A page can point its own name at 127.0.0.1, but cannot change the Host that the browser then sends.
  // With sign-in that gains it nothing, since the cookie belongs to another name.
  if (!local && !(await hasTeam()))
    throw new SanchoError("forbidden", "Without sign-in, Sancho answers only as localhost.");
  const own = [publicUrl, (local || !publicUrl) && `http://${host}`];
  const site = headers["sec-fetch-site"];
  const followsLink = method === "GET" && headers["sec-fetch-mode"] === "navigate";
  const foreign = origin
    ? !own.includes(origin)
    : !followsLink && (site === "cross-site" || site === "same-site");
  if (foreign)
    throw new SanchoError(
      "forbidden",
      "Sancho takes no requests from other sites; behind a proxy, set SANCHO_PUBLIC_URL.",
    );
}

/** The client's address. Each proxy appends one to X-Forwarded-For; any before those is the client's own claim. */
export function addressOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const hops = String(headers["x-forwarded-for"] ?? "").split(",");
  return (proxies > 0 && hops.at(-proxies)?.trim()) || (socket.remoteAddress ?? "");
}

/** Next reads the nonce from the request's copy of the policy, and puts it on its scripts. */
export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString("base64");
  // Under `npm run dev`, React rebuilds the server's stack traces with eval.
  const debugging = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${debugging}`,
    // Charts and popovers are positioned by style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  Object.assign(request.headers, { "x-nonce": nonce, "content-security-policy": policy });
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
}
