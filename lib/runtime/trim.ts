import { isObject, type Json } from "../calls/json.ts";

function without(value: Json, [key, ...rest]: readonly string[]): Json {
  if (Array.isArray(value)) {
    if (key !== "*" || rest.length === 0) return value;
    const items = value.map((item) => without(item, rest));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  if (!isObject(value)) return value;
  let changed = false;
  const entries = Object.entries(value).flatMap(([own, item]): [string, Json][] => {
    if (key !== own && key !== "*") return [[own, item]];
    const next = rest.length > 0 ? without(item, rest) : undefined;
    changed ||= next !== item;
    return next === undefined ? [] : [[own, next]];
  });
  return changed ? Object.fromEntries(entries) : value;
}

/** A result without the fields at these paths, and the paths that it had. It is the same object if it had none. */
export function trimValue(start: Json, paths: readonly string[]): { value: Json; dropped: string[] } {
  let value = start;
  const dropped = paths.filter((path) => {
    const before = value;
    value = without(value, path.split("."));
    return value !== before;
  });
  return { value, dropped };
}
