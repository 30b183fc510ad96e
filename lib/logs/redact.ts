import { isObject, type Json } from "../calls/json.ts";
import { BLANK_MARK, MARK, redactedMark, withoutDigests } from "../calls/placeholders.ts";
import { findInArguments } from "./secrets/arguments.ts";
import { findInCode } from "./secrets/code.ts";
import { findInLines } from "./secrets/commands.ts";
import { eachMatch, type Found } from "./secrets/found.ts";
import { KnownSecrets } from "./secrets/known.ts";
import { keyedMark, markFor, plainDigest } from "./secrets/mark.ts";
import { nameOfInput, nameOfMember } from "./secrets/members.ts";
import { findInValue, findNamed } from "./secrets/named.ts";
import { kindOf, looksRandom } from "./secrets/names.ts";
import { findShaped } from "./secrets/shapes.ts";
import { findTokens } from "./secrets/vendors.ts";

type Span = [start: number, end: number, secret: string, isTerm?: boolean];

interface Setup {
  terms: RegExp | null;
  isTermDigest(plain: string): boolean;
  /** The folder that holds the key. */
  home: string | undefined;
}

const MAX_SESSIONS = 2000;
const REMEMBERED = { length: 120, count: 4000 };
const SHORTEST_MATCH = 8;
/** Most short texts are names, ids and paths, which only their own shape can give away. */
const SEPARATOR = /[\s:=>$(%]|hook/;
const PLAIN_MARK = /REDACTED_([0-9a-f]{8})(?![0-9a-f]{4})/g;
const SURROGATE = /[\ud800-\udfff]/;
const LONE_SURROGATES = /\p{Surrogate}/gu;
/** How far beyond a cut a secret's name or end is sought. */
const MARGIN = { name: 80, usual: 200, token: 8000, keyBlock: 16_000 };

/** Postgres refuses NUL and half a surrogate pair, in text and in jsonb. */
export function storable(text: string): string {
  const whole = SURROGATE.test(text) ? text.replace(LONE_SURROGATES, "\ufffd") : text;
  return whole.includes("\0") ? whole.replaceAll("\0", "") : whole;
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

const harmless = new Set<string>();

/** Finds what a text shows by itself. Agents repeat their commands and meet the same errors, so short ones are remembered. */
function findIn(text: string, found: Found): void {
  if (text.length < SHORTEST_MATCH) return;
  if (!SEPARATOR.test(text)) return void findTokens(text, found);
  const isShort = text.length <= REMEMBERED.length;
  if (isShort && harmless.has(text)) return;
  let any = false;
  const seen: Found = (secret, start, length) => {
    any = true;
    found(secret, start, length);
  };
  for (const find of [findTokens, findShaped, findNamed, findInCode, findInLines]) find(text, seen);
  if (harmless.size >= REMEMBERED.count) harmless.clear();
  // A copy, since a slice would keep its whole text alive.
  if (isShort && !any) harmless.add(` ${text}`.slice(1));
}

/** `terms` are the user's own words to redact, in any letter case. */
export function createRedactor(terms: readonly string[] = [], home?: string): Redactor {
  let digests: Set<string> | undefined;
  function isTermDigest(plain: string): boolean {
    digests ??= new Set(terms.map((term) => plainDigest(term.trim().toLowerCase())));
    return digests.has(plain);
  }
  return new Redactor({ terms: termsPattern(terms), isTermDigest, home });
}

/** Replaces secrets and terms with marks. A term's needs no key, since the database lists the terms. */
export class Redactor {
  /** What its session has shown, if it is a session's. */
  readonly known: KnownSecrets | undefined;
  private readonly setup: Setup;
  private sessions: Map<string, Redactor> | undefined;

  constructor(setup: Setup, known?: KnownSecrets) {
    this.setup = setup;
    this.known = known;
  }

  /** One that remembers each secret that it finds, and from then on replaces it wherever it stands. */
  of(session: string): Redactor {
    this.sessions ??= new Map();
    let own = this.sessions.get(session);
    if (own) return own;
    if (this.sessions.size >= MAX_SESSIONS * 2)
      this.sessions = new Map(
        [...this.sessions].filter(([, { known }]) => known?.count).slice(-MAX_SESSIONS),
      );
    own = new Redactor(this.setup, new KnownSecrets());
    this.sessions.set(session, own);
    return own;
  }

  /** Redacts the texts that hold one of these secrets, and spares others even the search. */
  knowing(secrets: string[]): (text: string) => string {
    const known = new KnownSecrets(Number.POSITIVE_INFINITY);
    for (const secret of secrets) known.add(secret);
    const redactor = new Redactor(this.setup, known);
    return (text) => (known.isIn(text) ? redactor.text(text) : text);
  }

  text(text: string): string {
    return this.marked(storable(text));
  }

  /** For what calls are grouped by, such as a project or a server: it is the same under every key. */
  label(text: string): string {
    return withoutDigests(this.text(text));
  }

  /** Likewise for an id, which must also stay apart from others. Only what nobody could guess keeps a digest. */
  id(text: string): string {
    const whole = storable(text);
    const mark = (secret: string): string =>
      secret.length >= 20 && looksRandom(secret) ? redactedMark(plainDigest(secret)) : BLANK_MARK;
    return replaced(whole, this.spansIn(whole), mark);
  }

  /** A slice of a text, less any secret that reaches into it. */
  part(text: string, start: number, end: number): string {
    const isInKey = text.slice(Math.max(0, start - MARGIN.keyBlock), start).includes("PRIVATE KEY");
    const reach = (near: string): number => (/[\w+/-]{100}/.test(near) ? MARGIN.token : MARGIN.usual);
    // No value but a key's spans lines, though its name may stand on the line before.
    const lead =
      text.charAt(start - 1) === "\n"
        ? MARGIN.name
        : reach(text.slice(Math.max(0, start - MARGIN.usual), start));
    const before = storable(text.slice(Math.max(0, start - (isInKey ? MARGIN.keyBlock : lead)), start));
    const kept = storable(text.slice(start, end));
    const rest = text[end - 1] === "\n" ? "" : (text.slice(end, end + MARGIN.token).split("\n", 1)[0] ?? "");
    const after = storable(rest.slice(0, reach(rest.slice(0, MARGIN.usual))));
    return this.marked(before + kept + after, undefined, before.length, before.length + kept.length);
  }

  input(input: Json, operation: string | null): Json {
    return this.json(input, operation && isObject(input) ? nameOfInput(operation) : "");
  }

  /** `name` is that of the member which holds the value. */
  json(value: Json, name = ""): Json {
    if (typeof value === "string") return kindOf(name) ? this.named(value, name) : this.text(value);
    if (typeof value === "number" && kindOf(name)) {
      const redacted = this.named(String(value), name);
      return redacted === String(value) ? value : redacted;
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const isWords = value.every((each) => typeof each === "string");
      return isWords ? this.words(value, name) : value.map((each) => this.json(each));
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [
        this.text(key),
        this.json(each, nameOfMember(key, value, name)),
      ]),
    );
  }

  private named(value: string, name: string, secrets: string[] = []): string {
    const text = storable(value);
    return this.marked(text, (found) => {
      findInValue(name, text, found);
      for (const secret of secrets) if (text.includes(secret)) found(secret, text.lastIndexOf(secret));
    });
  }

  /** A list of texts may be a command's words, or a header's name and value. */
  private words(list: string[], name: string): string[] {
    const secrets = new Map<number, string[]>();
    findInArguments(list, (secret, at) => secrets.set(at, [...(secrets.get(at) ?? []), secret]));
    const header =
      list.length === 2 && /^[A-Z]|^x-|^authorization$/.test(list[0] ?? "") ? list[0] : undefined;
    return list.map((word, at) => this.named(word, (at === 1 && header) || name, secrets.get(at)));
  }

  private spansIn(text: string, findMore?: (found: Found) => void): Span[] {
    const spans: Span[] = [];
    const found: Found = (secret, start, length = secret.length) => {
      spans.push([start, start + length, secret]);
      this.known?.add(secret);
    };
    findMore?.(found);
    findIn(text, found);
    this.known?.find(text, found);
    if (this.setup.terms) {
      eachMatch(text, this.setup.terms, ({ 0: term, 1: mark, index }) => {
        if (!mark) spans.push([index, index + term.length, term.toLowerCase(), true]);
      });
    }
    return spans;
  }

  private marked(text: string, findMore?: (found: Found) => void, from?: number, to?: number): string {
    const { home, isTermDigest } = this.setup;
    const redacted = replaced(
      text,
      this.spansIn(text, findMore),
      (secret) => markFor(secret, home),
      from,
      to,
    );
    if (!redacted.includes("REDACTED_")) return redacted;
    return redacted.replace(PLAIN_MARK, (mark, plain) =>
      isTermDigest(plain) ? mark : keyedMark(plain, home),
    );
  }
}

/** Spans that overlap become one mark. */
function replaced(
  text: string,
  spans: Span[],
  mark: (secret: string) => string,
  from = 0,
  to = text.length,
): string {
  let [redacted, kept] = ["", from];
  for (const [start, end, secret, isTerm] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= kept || start >= to) continue;
    if (start >= kept || kept === from)
      redacted += text.slice(kept, start) + (isTerm ? redactedMark(plainDigest(secret)) : mark(secret));
    kept = end;
  }
  return redacted + text.slice(kept, to);
}
