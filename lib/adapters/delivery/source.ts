import { resolve } from "node:path";
import { sanchoHome } from "../../home.ts";
import { readIfThere } from "../files.ts";

/** Where a bundle comes from, and whom to trust. */
export interface Source {
  /** A URL or an absolute path. */
  location: string;
  /** The pinned public key. */
  key: string | null;
  home: string;
}

export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

/** `key` is the key itself, or a file that holds it. */
export function bundleSource(
  location: string,
  key = process.env.SANCHO_BUNDLE_KEY,
  home = sanchoHome(),
): Source {
  return {
    location: isUrl(location) ? location : resolve(location),
    key: key ? (readIfThere(key) ?? key).trim() : null,
    home,
  };
}

/** The location without a URL's password and query, which may be secret. */
export const printable = (location: string): string =>
  isUrl(location) ? location.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "") : location;

export function refreshMs(): number {
  const seconds = Number.parseFloat(process.env.SANCHO_REFRESH ?? "");
  return (seconds >= 0 ? seconds : 10) * 1000;
}
