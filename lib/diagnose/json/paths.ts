import type { Json } from "../../calls/json.ts";
import { getAt } from "../../runtime/serialize/input.ts";

export interface Entry {
  keys: string[];
  value: Json;
}

const MAX_ENTRIES = 2000;

/** Every value inside an input, the shallowest first, beginning with the input itself. */
export function entriesOf(input: Json): Entry[] {
  const entries: Entry[] = [{ keys: [], value: input }];
  for (const { keys, value } of entries) {
    if (typeof value !== "object" || value === null) continue;
    for (const [key, item] of Object.entries(value)) {
      if (entries.length < MAX_ENTRIES) entries.push({ keys: [...keys, key], value: item });
    }
  }
  return entries;
}

const ROOTS =
  /^(data|body|params|query|querystring|instance|arguments|args|input|root|\$|#|\(root\)|request|json)$/;

/** Names for the root that are common parameters too. */
const AMBIGUOUS_ROOTS = /^(query|input|body|args)$/;

export const namesRoot = (path: string, input: Json): boolean =>
  AMBIGUOUS_ROOTS.test(path) && typeof getAt(input, [path]) !== "object";

/** The keys of `data/edits/0`, `edits[0].x` or `['edits'][0]`, less a validator's name for the root. */
export function pathKeys(path: string, input: Json): string[] {
  const keys = path.split(/[./[\]'"]+| -> /).filter(Boolean);
  const [first = ""] = keys;
  const nested = keys.length > 1 || !AMBIGUOUS_ROOTS.test(first);
  const inside = getAt(input, [first]);
  return ROOTS.test(first) &&
    nested &&
    typeof inside !== "object" &&
    (keys.length > 1 || inside === undefined)
    ? keys.slice(1)
    : keys;
}

export const maskIndices = (path: string): string => path.replace(/(?<=^|\.)\d+(?=\.|$)/g, "*");

export function typeOf(value: Json): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
