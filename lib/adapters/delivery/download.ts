import { messageOf } from "../../errors.ts";
import { textUpTo } from "../../text.ts";
import { admit } from "./admit.ts";
import { type Attempt, lastGood, noteAttempt } from "./cache.ts";
import type { Offer } from "./load.ts";
import { authorization, type Source } from "./source.ts";

const MAX_BYTES = 64 << 20;
const MAX_REDIRECTS = 5;

/** Follows redirects by hand, since credentials are for the address that the user gave and no other. */
async function get(location: string, etag: string | null, signal: AbortSignal): Promise<Response> {
  let url = new URL(location);
  const headers = new Headers(etag ? { "if-none-match": etag } : {});
  const credentials = authorization(url);
  if (credentials) headers.set("authorization", credentials);
  for (let hop = 0; ; hop++) {
    const response = await fetch(url.origin + url.pathname + url.search, {
      headers,
      signal,
      redirect: "manual",
    });
    const next = response.headers.get("location");
    if (!next || ![301, 302, 303, 307, 308].includes(response.status) || hop === MAX_REDIRECTS)
      return response;
    await response.body?.cancel();
    headers.delete("authorization");
    url = new URL(next, url);
  }
}

async function ask(source: Source, timeoutMs: number): Promise<Offer & Attempt> {
  const known = lastGood(source);
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await get(source.location, known?.etag ?? null, signal);
    if (response.status === 304 && known) return { accepted: known, problem: null };
    const text = await textUpTo(response, MAX_BYTES);
    if (response.status !== 200) {
      const advice = [401, 403].includes(response.status) ? ": check SANCHO_TOKEN" : "";
      return { problem: `could not be fetched (HTTP ${response.status}${advice})` };
    }
    return text === null
      ? { problem: "is larger than 64 MB" }
      : admit(source, text, response.headers.get("etag"));
  } catch (error) {
    if (signal.aborted) return { problem: "did not arrive in time", cause: "timeout" };
    const reason = error instanceof Error && error.cause ? messageOf(error.cause) : "";
    return { problem: `could not be fetched${reason && ` (${reason})`}`, cause: "unreachable" };
  }
}

export async function download(source: Source, timeoutMs: number): Promise<Offer & Attempt> {
  const offer = await ask(source, timeoutMs);
  noteAttempt(source, offer);
  return offer;
}
