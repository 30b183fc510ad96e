import type { Json } from "../calls/json.ts";
import { redactedMark } from "../calls/placeholders.ts";
import { isSecretMember, SECRET_RULES } from "./secrets.ts";
import { VENDOR_HINT } from "./vendor-tokens.ts";

export interface Redactor {
  text(text: string): string;
  json(value: Json): Json;
}

const SHORTEST_MATCH = 8;
const MARK = "REDACTED_[0-9a-f]{8}";
const ONLY_MARK = new RegExp(`^(?:\\w+ )?${MARK}$`);
const SEPARATOR = /[\s:=>]|hooks/;
const SURROGATE = /[\ud800-\udfff]/;
const LONE_SURROGATES = /\p{Surrogate}/gu;

function markFor(secret: string): string {
  // Loaded on first use: a hook starts for every call, and few calls hold a secret.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return redactedMark(createHash("sha256").update(secret).digest("hex").slice(0, 8));
}

/** Postgres refuses NUL and half a surrogate pair, in text and in jsonb. */
export function storable(text: string): string {
  const whole = SURROGATE.test(text) ? text.replace(LONE_SURROGATES, "\ufffd") : text;
  return whole.includes("\0") ? whole.replaceAll("\0", "") : whole;
}

function redactSecrets(original: string): string {
  if (original.length < SHORTEST_MATCH) return original;
  // Most short texts are names, ids and paths, which only their own shape can give away.
  if (!SEPARATOR.test(original) && !VENDOR_HINT.test(original)) return original;
  let text = original;
  let tested: RegExp | undefined;
  let hinted = false;
  for (const { hint, pattern, accepts } of SECRET_RULES) {
    if (hint !== tested) hinted = hint.test(text);
    tested = hint;
    if (!hinted) continue;
    text = text.replace(pattern, (match: string, lead: string, secret: string) =>
      secret.includes("REDACTED") || accepts?.(secret, lead) === false ? match : lead + markFor(secret),
    );
  }
  return text;
}

function termsPattern(terms: readonly string[]): RegExp | null {
  const escaped = terms
    .map((term) => term.trim())
    .filter((term) => term !== "")
    .sort((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Marks come first, so that a term such as "act" is not found inside one.
  return escaped.length > 0 ? new RegExp(`(${MARK}|…\\[cut \\d+\\]…)|${escaped.join("|")}`, "gi") : null;
}

/** Replaces secrets, and the user's own `terms` in any letter case, with stable placeholders. */
export function createRedactor(terms: readonly string[] = []): Redactor {
  const ownTerms = termsPattern(terms);

  function text(original: string): string {
    const redacted = redactSecrets(storable(original));
    if (!ownTerms) return redacted;
    return redacted.replace(ownTerms, (term: string, mark?: string) => mark ?? markFor(term.toLowerCase()));
  }

  function member(name: string, value: Json): Json {
    if (typeof value !== "string" || !isSecretMember(name, value)) return json(value);
    return ONLY_MARK.test(value) ? value : markFor(value);
  }

  /** In an argv or a pair, a secret is known by the flag or header before it. */
  function item(value: Json, before: Json | undefined): Json {
    const isNamed = typeof before === "string" && /^(?:--[\w-]+|authorization|x-[\w-]+)$/i.test(before);
    return isNamed ? member(before, value) : json(value);
  }

  function json(value: Json): Json {
    if (typeof value === "string") return text(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((each, index) => item(each, value[index - 1]));
    // As in `{"name": "DB_PASSWORD", "value": …}`.
    const label = value.name ?? value.key ?? value.Name;
    const nameOf = (name: string): string =>
      typeof label === "string" && name.toLowerCase() === "value" ? label : name;
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [text(name), member(nameOf(name), each)]),
    );
  }

  return { text, json };
}
