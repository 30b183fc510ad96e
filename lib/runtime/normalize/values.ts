import { isObject, type Json, type Scalar } from "../../calls/json.ts";
import type { Shape } from "../contract.ts";
import { keyOf } from "../filing.ts";
import { parseExactJson } from "../holes.ts";
import type { CoerceRule, NormalizeRule } from "../rule.ts";
import type { Entry, Shelf } from "../rulebook.ts";
import { findRules, type Scene } from "../run.ts";
import { entriesOf, getAt } from "../serialize/input.ts";
import { hasType, inRange } from "../violations/values.ts";
import { show } from "../violations/violation.ts";
import { countIn, dateAt } from "./units.ts";

export interface Mapping {
  entry: Entry;
  value: Scalar;
  /** `Done → completed`. */
  note: string;
}

export interface Place {
  scene: Scene;
  sites(shelf: Shelf): readonly string[];
  shape: Shape | undefined;
  /** The value travels as text, where `1` and `"1"` are the same. */
  text: boolean;
}

/** Only a list of values, a range or a boolean says that a value is right; "any string" says nothing. */
function allowed(value: Scalar, { shape, text }: Place): boolean {
  const listed = shape?.values ?? shape?.items?.values;
  if (listed) return listed.some((other) => other === value || (text && String(other) === value));
  if (shape?.type === "boolean")
    return typeof value === "boolean" || (text && /^(true|false)$/.test(String(value)));
  if (!shape || (shape.minimum === undefined && shape.maximum === undefined)) return false;
  const number = text && /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : value;
  return typeof number === "number" && inRange(number, shape);
}

function lookUp({ values }: NormalizeRule, text: string): Scalar {
  const lower = text.toLowerCase();
  return Object.entries(values).find(([key]) => key.toLowerCase() === lower)?.[1] ?? null;
}

function mapOne(value: Scalar, place: Place, inList: boolean): Mapping | null {
  if (allowed(value, place)) return null;
  const text = String(value);
  const keys = (shelf: Shelf): string[] => place.sites(shelf).map((site) => keyOf("normalize", site, text));
  const entry = findRules(place.scene, "normalize", keys).find(({ rule }) => rule.list || !inList);
  if (!entry) return null;
  const mapped = lookUp(entry.rule, text);
  const same = place.text ? String(mapped) === text : mapped === value;
  return same ? null : { entry, value: mapped, note: `${show(value)} → ${show(mapped)}` };
}

/** The value as the most specific normalize rule maps it, whole or as a comma list. */
export function mapValue(value: Scalar, place: Place): Mapping | null {
  const whole = mapOne(value, place, false);
  if (whole || typeof value !== "string" || !value.includes(",") || allowed(value, place)) return whole;
  const items = value.split(",");
  const mappings = items.map((item) => mapOne(item.trim(), { ...place, text: true }, true));
  const first = mappings.find((mapping) => mapping !== null);
  if (!first) return null;
  const own = mappings.map((mapping) => (mapping?.entry === first.entry ? mapping : null));
  const note = [...new Set(own.flatMap((mapping) => mapping?.note ?? []))].join(", ");
  return {
    entry: first.entry,
    value: items.map((item, at) => (own[at] ? String(own[at].value) : item)).join(","),
    note,
  };
}

type Coercion = Pick<CoerceRule, "to" | "separator" | "unit" | "key">;

const PYTHON_LIST = /^\[\s*'[^'\\]*'(?:\s*,\s*'[^'\\]*')*\s*\]$/;

/** The items of `['a', 'b']`. With no escape in it, it can mean nothing else. */
export function pythonList(text: string): string[] | undefined {
  return PYTHON_LIST.test(text) ? text.split("'").filter((_, at) => at % 2 === 1) : undefined;
}

function convert(value: Exclude<Json, null>, { to, separator, unit, key }: Coercion): Json | undefined {
  if (unit && to === "string") return dateAt(unit, value);
  const counted = unit && countIn(unit, value);
  if (counted !== undefined) return counted;
  if (key && to !== "object") return entriesOf(value).length === 1 ? getAt(value, [key]) : undefined;
  // JSON in a string is the object itself, and no value for its key.
  if (key && !(typeof value === "string" && value.trimStart().startsWith("{"))) return { [key]: value };
  if (to === "string") return typeof value === "object" ? JSON.stringify(value) : String(value);
  const text = typeof value === "string" ? value.trim() : null;
  if (to === "boolean") {
    const word = (text ?? JSON.stringify(value)).toLowerCase();
    return /^(true|yes|1)$/.test(word) ? true : /^(false|no|0)$/.test(word) ? false : undefined;
  }
  if (to !== "array") return text === null ? undefined : parseExactJson(text);
  if (text === null) return [value];
  const parsed = /^[[{]/.test(text) ? (parseExactJson(text) ?? pythonList(text)) : undefined;
  if (parsed !== undefined) return isObject(parsed) ? [parsed] : parsed;
  // Broken JSON, or nothing at all, is not one item.
  if (text === "" || /^\[\s*["'{[]|^\[[^\]]*\]$/.test(text)) return undefined;
  return separator ? text.split(separator).map((item) => item.trim()) : [value];
}

/** Past 2^53 a parsed number has lost digits already, so writing it out again would name something else. */
function holdsUnsafeInteger(value: Json): boolean {
  const waiting = [value];
  for (const one of waiting) {
    if (typeof one === "number" && Math.abs(one) > Number.MAX_SAFE_INTEGER) return true;
    if (typeof one === "object" && one !== null) for (const part of Object.values(one)) waiting.push(part);
  }
  return false;
}

/** The value in the rule's type; undefined when it has that type already, or cannot take it without loss. */
export function coerceValue(value: Json, rule: Coercion): Json | undefined {
  if (value === null || hasType(value, rule.to) || holdsUnsafeInteger(value)) return undefined;
  const converted = convert(value, rule);
  return converted !== undefined && hasType(converted, rule.to) && !holdsUnsafeInteger(converted)
    ? converted
    : undefined;
}

/** A measure's note shows both values, so that the caller can see how it was read. */
export const coercionNote = (name: string, value: Json, coerced: Json, { to, unit }: Coercion): string =>
  unit ? `${name} ${show(value)} → ${show(coerced)}` : `${name} → ${to}`;
