import { asText, canonicalJson, type Json, parseJson } from "../calls/json.ts";

export interface Hole {
  name: string;
  list: boolean;
  /** What joins a list's items in one piece of text; null where each stands alone. */
  separator: string | null;
  /** Reads the caller's text as a number, or as any JSON value. */
  as: "number" | "json" | null;
}

/** A piece of template text: literal strings and holes. */
export type Pattern = (string | Hole)[];

export type Bindings = Map<string, Json>;

const HOLE = /\{\{([A-Za-z_]\w*)\}\}|\{([A-Za-z_]\w*)(?:(\.\.\.)([^{}]{0,4})|:(number|json))?\}/g;

export function readPattern(text: string): Pattern {
  if (!text.includes("{")) return [text];
  const pattern: Pattern = [];
  let literal = "";
  let position = 0;
  for (const { 0: whole, 1: escaped, 2: name, 3: dots, 4: separator, 5: as, index } of text.matchAll(HOLE)) {
    literal += text.slice(position, index) + (escaped ? `{${escaped}}` : "");
    position = index + whole.length;
    if (!name) continue;
    if (literal) pattern.push(literal);
    literal = "";
    const type = as === "number" || as === "json" ? as : null;
    pattern.push({ name, list: dots !== undefined, separator: separator || null, as: type });
  }
  literal += text.slice(position);
  return literal || pattern.length === 0 ? [...pattern, literal] : pattern;
}

export const holesOf = (pattern: Pattern): Hole[] => pattern.filter((part) => typeof part !== "string");

export function loneHole([first, ...rest]: Pattern): Hole | null {
  return typeof first === "object" && rest.length === 0 ? first : null;
}

export function literalOf([first, ...rest]: Pattern): string | null {
  return typeof first === "string" && rest.length === 0 ? first : null;
}

/** `{n:number}` → `{n}s`. No contract says whether a text may be a bare number. */
export const addsToNumber = (given?: Pattern | null, written?: Pattern | null): boolean =>
  !!given && loneHole(given)?.as === "number" && !!written && written.length > 1;

/** A list hole that stands for several words or items, rather than for one joined text. */
export function spreadHole(pattern: Pattern): Hole | null {
  const hole = loneHole(pattern);
  return hole?.list && hole.separator === null ? hole : null;
}

/** JSON that survives being written again: a number too long for a double would change. */
export function parseExactJson(text: string): Json | undefined {
  const bare = text.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  return /[\d.]{16}|\d[eE][-+]?\d{3}/.test(bare) ? undefined : parseJson(text);
}

/** A hole that repeats must hold the same value each time. */
export function bind(bindings: Bindings, name: string, value: Json): boolean {
  if (bindings.has(name)) return canonicalJson(bindings.get(name)) === canonicalJson(value);
  bindings.set(name, value);
  return true;
}

/** Each hole takes the shortest text that is not empty, so nothing is ever tried twice. */
export function matchText(pattern: Pattern, text: string, bindings: Bindings): boolean {
  let position = 0;
  for (const [at, part] of pattern.entries()) {
    if (typeof part === "string") {
      if (!text.startsWith(part, position)) return false;
      position += part.length;
      continue;
    }
    const next = pattern[at + 1];
    let end = text.length;
    if (typeof next === "string") {
      end = at + 2 === pattern.length ? text.length - next.length : text.indexOf(next, position + 1);
    }
    if (end <= position && pattern.length > 1) return false;
    const taken = text.slice(position, end);
    if (part.as && typed(part, taken) === undefined) return false;
    if (!bind(bindings, part.name, part.separator ? taken.split(part.separator) : taken)) return false;
    position = end;
  }
  return position === text.length;
}

function typed(hole: Hole, value: Json): Json | undefined {
  if (!hole.as) return value;
  const read = typeof value === "string" ? parseExactJson(value) : value;
  return hole.as === "json" || typeof read === "number" ? read : undefined;
}

/** Undefined where the caller's value is not of the hole's type. */
export function holeValue(hole: Hole, bindings: Bindings): Json | undefined {
  const value = bindings.get(hole.name);
  if (value === undefined || !hole.list) return value === undefined ? value : typed(hole, value);
  const items = Array.isArray(value) ? value : [value];
  return hole.separator === null ? items : items.map(asText).join(hole.separator);
}

/** Inside JSON text, a hole is written as a JSON value, or escaped where it stands within a string. */
export function fillText(pattern: Pattern, bindings: Bindings): string | undefined {
  const sample = pattern.map((part) => (typeof part === "string" ? part : "0")).join("");
  const json = /^\s*[{[]/.test(sample) && parseJson(sample) !== undefined;
  let text = "";
  let inString = false;
  for (const part of pattern) {
    if (typeof part === "string") {
      if (part.replace(/\\./g, "").split('"').length % 2 === 0) inString = !inString;
      text += part;
      continue;
    }
    const value = holeValue(part, bindings);
    if (value === undefined) return undefined;
    const plain = part.list && Array.isArray(value) ? value.map(asText).join(" ") : asText(value);
    if (!json) text += plain;
    else text += inString ? JSON.stringify(plain).slice(1, -1) : JSON.stringify(value);
  }
  return text;
}
