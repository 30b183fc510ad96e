import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** Why a request that some other web page may have made is refused, if it is. */
export function refusalOf({ headers, method }: IncomingMessage): string | null {
  const host = headers.host ?? "";
  // A page can point its own name at 127.0.0.1, but cannot change the Host that the browser then sends.
  if (!isLoopback(host.replace(/:\d+$/, ""))) return "Without sign-in, Sancho answers only as localhost.";
  const foreign = headers.origin
    ? headers.origin !== `http://${host}`
    : headers["sec-fetch-site"] === "cross-site" && method !== "GET";
  return foreign ? "Sancho takes no requests from other sites." : null;
}

/** Next reads the nonce from the request's copy of the policy, and puts it on its scripts. */
export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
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
