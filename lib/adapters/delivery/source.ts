import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { sanchoHome } from "../../home.ts";
import { textOf } from "../../text.ts";
import { isLoopback, isUrl } from "../../url.ts";

/** Where a bundle comes from, and whom to trust. */
export interface Source {
  /** A URL or an absolute path. */
  location: string;
  /** The pinned public key. */
  key: string | null;
  home: string;
}

/** `key` is the key itself, or a file that holds it. */
export function bundleSource(
  location: string,
  key = process.env.SANCHO_BUNDLE_KEY,
  home = sanchoHome(),
): Source {
  return {
    location: isUrl(location) ? location : resolve(location),
    key: key ? (existsSync(key) ? textOf(readFileSync(key)) : key).trim() : null,
    home,
  };
}

/** The location without a URL's password and query, which may be secret. */
export const printable = (location: string): string =>
  isUrl(location) ? location.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "") : location;

export function authorization(url: URL): string | null {
  if (!url.username) return process.env.SANCHO_TOKEN ? `Bearer ${process.env.SANCHO_TOKEN}` : null;
  const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  return `Basic ${Buffer.from(login).toString("base64")}`;
}

const DEFAULT_REFRESH_SECONDS = 10;
const REFRESHES_UNTIL_STALE = 3;

/** What a release's page promises of a dashboard on another computer. */
export const LONGEST_DELAY_SECONDS = DEFAULT_REFRESH_SECONDS * REFRESHES_UNTIL_STALE;

const askedRefresh = (): number => Number.parseFloat(process.env.SANCHO_REFRESH ?? "");

/** After this long a URL is asked again, in the background. */
export const refreshMs = (): number =>
  (askedRefresh() >= 0 ? askedRefresh() : DEFAULT_REFRESH_SECONDS) * 1000;

/** After this long a call waits for the answer. */
export const staleMs = (): number => REFRESHES_UNTIL_STALE * refreshMs();

export const isLocal = (location: string): boolean =>
  isUrl(location) && URL.canParse(location) && isLoopback(new URL(location).hostname);

/** A server on this computer answers so quickly that every call asks it, unless SANCHO_REFRESH says otherwise. */
export const asksEveryCall = (location: string): boolean => isLocal(location) && !(askedRefresh() >= 0);
