import { isObject, type Json, type JsonObject } from "../../calls/json.ts";

// Nothing here assigns to `__proto__` or reads an inherited key, so it is a key like any other.

export function entriesOf(value: Json | undefined): [string, Json][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

export function getAt(root: Json | undefined, keys: readonly string[]): Json | undefined {
  let value = root;
  for (const key of keys) {
    if (Array.isArray(value)) value = /^\d+$/.test(key) ? value[Number(key)] : undefined;
    else value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

/** A copy with the value set, and objects made on the way to it. Undefined where something else is in the way. */
export function setAt(root: Json | undefined, keys: readonly string[], value: Json): Json | undefined {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  const current = getAt(root, [key]);
  const child = setAt(current, rest, value);
  if (child === undefined) return undefined;
  if (Array.isArray(root)) return current === undefined ? undefined : root.with(Number(key), child);
  return root === undefined || isObject(root) ? { ...root, [key]: child } : undefined;
}

/** A copy without the key. With `prune`, objects that this leaves empty go as well. */
export function removeAt(root: Json, keys: readonly string[], prune = false): Json {
  const parentKeys = keys.slice(0, -1);
  const parent = getAt(root, parentKeys);
  if (!isObject(parent)) return root;
  const kept = Object.entries(parent).filter(([key]) => key !== keys.at(-1));
  const next = setAt(root, parentKeys, Object.fromEntries(kept)) ?? root;
  return prune && kept.length === 0 && parentKeys.length > 0 ? removeAt(next, parentKeys, true) : next;
}

/** A copy with the last key renamed, in its place. */
export function renameAt(root: Json, keys: readonly string[], name: string): Json {
  const parentKeys = keys.slice(0, -1);
  let renamed: JsonObject = {};
  for (const [key, value] of entriesOf(getAt(root, parentKeys))) {
    const own = key === keys.at(-1) ? name : key;
    if (own === "__proto__") renamed = { ...renamed, [own]: value };
    else renamed[own] = value;
  }
  return setAt(root, parentKeys, renamed) ?? root;
}
