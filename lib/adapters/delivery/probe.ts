import { authorization } from "./source.ts";

const PROBE_MS = 1000;

export type Probed = "same" | "changed" | "unreachable" | "timeout";

/** Asks a server on this computer whether its bundle has changed, without the 40 ms that loading `fetch` takes. */
export function probe(location: string, etag: string): Promise<Probed> {
  const url = new URL(location);
  const credentials = authorization(url);
  const headers = { "if-none-match": etag, ...(credentials && { authorization: credentials }) };
  const { get } = process.getBuiltinModule(
    url.protocol === "https:" ? "node:https" : "node:http",
  ) as typeof import("node:http");
  return new Promise<Probed>((resolve) => {
    const request = get(
      url.origin + url.pathname + url.search,
      { headers, agent: false, timeout: PROBE_MS },
      (response) => {
        resolve(response.statusCode === 304 ? "same" : "changed");
        response.destroy();
      },
    );
    request.on("error", () => resolve("unreachable"));
    request.on("timeout", () => {
      resolve("timeout");
      request.destroy();
    });
  }).catch(() => "changed");
}
