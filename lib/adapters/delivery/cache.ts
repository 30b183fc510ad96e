import { join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { isObject, parseJson } from "../../calls/json.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { ageMs, fileKey, readIfThere, replaceFile } from "../files.ts";
import type { Source } from "./source.ts";

/** A bundle that passed every check. Its ETag lies in the same file, so neither can outlive the other. */
export interface Accepted {
  bundle: Bundle;
  etag: string | null;
  /** The version of Sancho that read it: another may understand other rules. */
  reader: string;
  /** As it arrived. */
  text: string;
}

/** How the last download went. */
export interface Attempt {
  problem: string | null;
  cause?: "unreachable" | "timeout";
}

export const READER: string = manifest.version;

const pathOf = (source: Source, subject: string, kind: string): string =>
  join(source.home, "bundles", `${fileKey(`${source.key} ${subject}`)}.${kind}`);

function read(path: string): Accepted | null {
  const file = readIfThere(path) ?? "";
  const end = file.indexOf("\n");
  const head = parseJson(file.slice(0, end));
  if (!isObject(head) || !isObject(head.bundle)) return null;
  return { ...(head as unknown as Accepted), text: file.slice(end + 1) };
}

function write(path: string, text: string): void {
  try {
    replaceFile(path, text);
  } catch {
    // A home that cannot be written costs the cache, not the call.
  }
}

export const lastGood = (source: Source): Accepted | null => read(pathOf(source, source.location, "good"));

/** The highest release of a catalog that was accepted under the pinned key, from whichever location. */
export const newest = (source: Source, catalog: string): Accepted | null =>
  source.key ? read(pathOf(source, catalog, "newest")) : null;

export function remember(source: Source, { text, ...head }: Accepted): void {
  const file = `${JSON.stringify(head)}\n${text}`;
  write(pathOf(source, source.location, "good"), file);
  if (source.key) write(pathOf(source, head.bundle.catalog, "newest"), file);
}

export function lastAttempt(source: Source): Attempt & { ageMs: number } {
  const path = pathOf(source, source.location, "attempt");
  const attempt = parseJson(readIfThere(path) ?? "");
  return { problem: null, ...(isObject(attempt) ? attempt : {}), ageMs: ageMs(path) };
}

export function noteAttempt(source: Source, { problem, cause }: Attempt): void {
  write(pathOf(source, source.location, "attempt"), JSON.stringify({ problem, cause }));
}
