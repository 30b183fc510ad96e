import type { Invocation } from "../calls/invocation.ts";
import { isObject, type Json, parseJson } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import type { Contract } from "../runtime/contract.ts";
import type { MistakeEvidence } from "./evidence.ts";

// An outline is a call less its free text: ids, paths, sentences, numbers. Rules treat the calls of one outline
// alike, so a few of them and a tally stand for all. `hidden-text.ts` finds the rules for which that is not so.

const LABEL = /^(?!.*\d.*\d)(?=.{0,30}$)(?:-?\d|\p{L}[\p{L}\d_:'-]*(?: [\p{L}\d'-]+){0,2}|)$/u;
const MEASURE = /^[-+]?\d[\d.:TZ+-]* ?\p{L}{0,7}$/u;
const FLAG = /^(--[^\s=]+|-[a-z]+|[\p{L}_][\w.-]*(?==))(=?)(.*)$/isu;
const MARKS = [/^[-@[{]/, /[?*[\]{}&]/, /[,;]/, /\s/, /\d/];
const LONGEST_LIST = 80;
const ITEMS_KEPT = 3;

/** In an error: a time, a request's id, a hash. */
export const SERIAL = /\S*(?:\d\D?){6}\S*/g;

/** A piece of free text, with the flag or key that it was given for. */
interface Free {
  place: string;
  text: string;
}

/** What is kept of free text: whatever a rule could go by without naming it. */
export function maskOf(text: string): string {
  if (MEASURE.test(text)) return `…${text.replace(/\d+/g, "0")}`;
  return MARKS.reduce((mask, mark) => mask + Number(mark.test(text)), "…");
}

/** Gives the mask of a piece of free text. */
type Hide = (free: Free) => string;

export function outlineOfValue(value: Json | undefined, place: string, hide: Hide): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => JSON.stringify(outlineOfValue(item, place, hide)));
    return items.length > ITEMS_KEPT ? ["…", ...[...new Set(items)].sort()] : items;
  }
  if (isObject(value))
    return Object.fromEntries(Object.keys(value).map((key) => [key, outlineOfValue(value[key], key, hide)]));
  if (typeof value === "number") return { number: outlineOfValue(String(value), place, hide) };
  if (typeof value !== "string" || LABEL.test(value)) return value;
  const json = /^[[{]/.test(value) ? parseJson(value) : undefined;
  if (json !== undefined) return { json: outlineOfValue(json, place, hide) };
  if (value.length <= LONGEST_LIST && value.includes(","))
    return value.split(/(,\s*)/).map((item, at) => (at % 2 ? item : outlineOfValue(item, place, hide)));
  return hide({ place, text: value });
}

export function outlineOfInvocation(invocation: Invocation, hide: Hide): unknown {
  if (!("argv" in invocation)) {
    // An HTTP request's path holds ids.
    const { name, input, via, inexact } = invocation;
    const path = name.split("/").map((part, at) => (at ? outlineOfValue(part, "", hide) : part));
    // In a shell line, the runtime changes no word that holds an expansion.
    const unread = inexact && Object.entries(input ?? {}).map((entry) => /[$`]/.test(JSON.stringify(entry)));
    return [path, outlineOfValue(input, "", hide), ...(via ? [via, unread] : [])];
  }
  const { argv, expanding } = invocation;
  const words = argv.slice(1).map((word, at) => {
    const [, name, equals, value] = FLAG.exec(word) ?? [];
    if (name) return [name + equals, outlineOfValue(value, name, hide)];
    return word === "-" || word === "--" ? word : outlineOfValue(word, argv[at] ?? "", hide);
  });
  return [words, expanding];
}

/** The characters of a line that its shell acts on, by which a `quote` rule goes. */
function bareMarks(line: string | null): string | null {
  const marks = line?.replace(/'[^']*'|"[^"$`]*"|[\p{L}\d\s./=:,@+_-]+/gu, "");
  return marks ? [...new Set(marks)].sort().join("") : (marks ?? null);
}

export const workingOutline = (invocation: Invocation, line: string | null): string =>
  JSON.stringify([outlineOfInvocation(invocation, ({ text }) => maskOf(text)), bareMarks(line)]);

export const listedIn = perObject((contract: Contract) => {
  const listed = new Set<string>();
  JSON.stringify(contract, (key, value) => {
    if (key === "values" && Array.isArray(value)) for (const each of value) listed.add(String(each));
    return value;
  });
  return listed;
});

type Outlined = Omit<MistakeEvidence, "pattern" | "session">;

/** Also tells which free text the fix kept, and keeps what a contract lists and what a unit may have converted. */
export function mistakeOutline(mistake: Outlined, contract: Contract | undefined): string {
  const { call: _call, cost: _cost, invocation, fix, line, token, error, ...rest } = mistake;
  const listed = contract ? listedIn(contract) : new Set();
  const met: Free[] = [];
  const hide: Hide = (free) => {
    if (listed.has(free.text)) return free.text;
    met.push(free);
    return `${maskOf(free.text)}#${met.findIndex(({ text }) => text === free.text)}`;
  };
  const wrong = outlineOfInvocation(invocation, hide);
  const given = [...met];
  const right = fix && [fix.invocation.tool, outlineOfInvocation(fix.invocation, hide)];
  const written = met.slice(given.length);
  const converted = given.filter(
    ({ place, text }) =>
      fix &&
      MEASURE.test(text) &&
      !written.some((other) => other.text === text) &&
      (text === token || !written.some((other) => other.place === place)),
  );
  const measures = converted.length > 0 ? met.filter(({ text }) => MEASURE.test(text)) : [];
  const echoed = given.toSorted((a, b) => b.text.length - a.text.length);
  const unechoed = (said: string): string =>
    echoed.reduce((so, free) => so.replaceAll(free.text, hide(free)), said).replace(SERIAL, "…");
  const replacement =
    fix && outlineOfInvocation({ tool: "", argv: ["", fix.replacement ?? ""], expanding: [] }, hide);
  const quoting =
    mistake.kind === "escaping" ? line?.replace(/[\p{L}\d][\p{L}\d ./_-]*/gu, "…") : bareMarks(line);
  return JSON.stringify([
    rest,
    wrong,
    right,
    replacement,
    measures,
    quoting,
    token && unechoed(token),
    unechoed(error),
  ]);
}
