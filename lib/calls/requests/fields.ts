import { getAt, setAt } from "../../runtime/serialize/input.ts";
import { asText, isObject, type Json, parseJson } from "../json.ts";
import type { Style } from "./clients.ts";

export type Pair = readonly [key: string, value: Json];

export const pairTexts = (text: string, style: Style): string[] =>
  style === "encoded" ? text.split("&").filter(Boolean) : [text];

export function readPair(text: string, style: Style): Pair {
  if (style === "encoded") return [...new URLSearchParams(`&${text}`)][0] ?? ["", ""];
  const [key = ""] = text.split("=", 1);
  const value = text.slice(key.length + 1);
  const typed = style === "typed" && /^(-?\d{1,15}|true|false|null)$/.test(value);
  return [key, typed ? (/\d/.test(value) ? Number(value) : (parseJson(value) ?? null)) : value];
}

/** `before` is the pair that this one replaces. Its key or value, where that stays, keeps its spelling. */
export function writePair([key, value]: Pair, style: Style, before?: string): string {
  const spell = (text: string): string =>
    style === "encoded" ? encodeURIComponent(text).replaceAll("%2C", ",") : text;
  const [oldKey, oldValue] = before === undefined ? [] : readPair(before, style);
  const [spelled = ""] = before?.split("=", 1) ?? [];
  const rest = oldValue === value ? before?.slice(spelled.length) : `=${spell(asText(value))}`;
  return (oldKey === key ? spelled : spell(key)) + rest;
}

/** The object that gh makes of `labels[]=a` and `owner[id]=1`; undefined for a list of objects. */
export function nested(pairs: readonly Pair[]): Json | undefined {
  let body: Json | undefined = {};
  for (const [name, value] of pairs) {
    const keys = name.replace(/\[\]$/, "").replaceAll("]", "").split("[");
    const list = getAt(body, keys);
    if (keys.includes("") || body === undefined) return undefined;
    body = setAt(body, keys, name.endsWith("[]") ? [...(Array.isArray(list) ? list : []), value] : value);
  }
  return body;
}

/** The pairs that give an object: with gh's brackets, or else with a key repeated for each item. */
export function flattened(value: Json, brackets: boolean, name = ""): Pair[] {
  if (Array.isArray(value)) return value.map((item) => [brackets ? `${name}[]` : name, item]);
  if (!isObject(value) || (name && !brackets)) return [[name, value]];
  return Object.entries(value).flatMap(([key, item]) =>
    flattened(item, brackets, name ? `${name}[${key}]` : key),
  );
}
