import { FILTER_KEYS, NARROWING_KEYS } from "@/lib/queries/filter.ts";

export type ParamChanges = Record<string, string | number | null | undefined>;

/** `path` with `base`'s parameters and the changes. Null and undefined remove one. */
export function href(path: string, changes: ParamChanges, base = ""): string {
  const params = new URLSearchParams(base);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value === undefined) params.delete(key);
    else params.set(key, String(value));
  }
  const query = params.toString();
  return query ? `${path}?${query}` : path;
}

/** Adds the current filter to a link. An empty value in the link (`?tool=`) drops that part of it. */
export function keepFilter(target: string, current: Pick<URLSearchParams, "get">): string {
  if (!target.startsWith("/")) return target;
  const url = new URL(target, "http://sancho");
  const keys = /^\/(patterns|sessions)\/./.test(url.pathname)
    ? [...FILTER_KEYS, ...NARROWING_KEYS]
    : FILTER_KEYS;
  const kept = keys.map((key) => [key, (url.searchParams.get(key) ?? current.get(key)) || null]);
  return href(url.pathname, Object.fromEntries(kept), url.search) + url.hash;
}

/** For a figure that the filter does not narrow: a link that drops all of it but `changes`. */
export const unfiltered = (path: string, changes: ParamChanges): string =>
  href(path, { ...Object.fromEntries(FILTER_KEYS.map((key) => [key, ""])), ...changes });
