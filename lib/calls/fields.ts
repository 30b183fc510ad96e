import { abridge } from "../abridge.ts";
import { isObject, type Json } from "./json.ts";

/** What a large JSON result was made of, kept in place of the result. */
export interface Fields {
  /** By path, with `*` for each index: the characters, keys included; how many values; and a mark of each. */
  paths: Record<string, [size: number, count: number, marks: string]>;
  /** The first item of each list, with its texts cut. */
  sample: Json;
}

const MAX_PATHS = 60;
const MAX_DEPTH = 12;
const MAX_MARKED = 300;
const SAMPLE_TEXT = 48;
const MAX_SAMPLE = 5000;
export const MARK_LENGTH = 4;

/** 24 bits of FNV-1a of its beginning: enough to find a value again in a later call, and too few to give it back. */
export function markOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < Math.min(text.length, MAX_MARKED); at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return btoa(String.fromCharCode(hash & 255, (hash >>> 8) & 255, ((hash >>> 16) ^ (hash >>> 24)) & 255));
}

function sampleOf(value: Json, depth: number): Json {
  if (typeof value === "string") return abridge(value, SAMPLE_TEXT);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) return "…";
  if (Array.isArray(value)) return value.slice(0, 1).map((item) => sampleOf(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, sampleOf(item, depth + 1)]));
}

/** The largest plain fields of a redacted result. A list of plain values is one field. */
export function fieldsOf(result: Json): Fields | null {
  const found = new Map<string, { size: number; count: number; marks: Set<string> }>();
  const isPlain = (value: Json): boolean => typeof value !== "object" || value === null;
  const visit = (value: Json, path: string[]): void => {
    if (path.length > MAX_DEPTH) return;
    if (Array.isArray(value)) for (const item of value) visit(item, [...path, "*"]);
    if (!isObject(value)) return;
    for (const [key, item] of Object.entries(value)) {
      // No rule could name it.
      if (!/^[^.*]{1,60}$/.test(key)) continue;
      const values = Array.isArray(item) ? item : [item];
      if (!values.every(isPlain)) visit(item, [...path, key]);
      else {
        const name = [...path, key].join(".");
        const field = found.get(name) ?? { size: 0, count: 0, marks: new Set<string>() };
        found.set(name, field);
        field.size += key.length + JSON.stringify(item).length + '"":,'.length;
        field.count++;
        for (const one of values) field.marks.add(markOf(String(one)));
      }
    }
  };
  visit(result, []);
  const largest = [...found].sort(([, a], [, b]) => b.size - a.size).slice(0, MAX_PATHS);
  if (largest.length === 0) return null;
  const sample = sampleOf(result, 0);
  return {
    paths: Object.fromEntries(
      largest.map(([name, { size, count, marks }]) => [name, [size, count, [...marks].join("")]]),
    ),
    sample: JSON.stringify(sample).length <= MAX_SAMPLE ? sample : null,
  };
}
