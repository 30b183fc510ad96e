import { canonicalJson, isObject, type Json } from "../../calls/json.ts";
import { keyOf } from "../filing.ts";
import { normalizedAt, ruledOut } from "../normalize/input.ts";
import { countIn } from "../normalize/units.ts";
import type { Candidate, Change } from "../rest.ts";
import type { AliasRule } from "../rule.ts";
import { findRules, hasRules } from "../run.ts";
import { getAt, removeAt, renameAt, setAt } from "../serialize/input.ts";
import { show } from "../violations/violation.ts";
import { batched, type Input, isNamedBy, type SiteEdit, sitesOf } from "./input.ts";

/** Null when the two values come to the same once normalised; else what to tell the caller. */
export function clash(
  input: Input,
  keys: readonly string[],
  ours: Json,
  theirs: Json,
  origin: string,
): string | null {
  const [a, b] = [ours, theirs].map((value) => canonicalJson(normalizedAt(input, keys, value)));
  const name = keys.join(".");
  return a === b
    ? null
    : `${origin} sets ${name} to ${show(ours)}, but it is also given as ${show(theirs)}. Give ${name} once.`;
}

function targetKeys({ from, to }: AliasRule, keys: readonly string[], outer: number): string[] {
  if (keys.length === 1 && !to.includes(".") && to !== "*") return [to];
  const wild = keys.filter((_, at) => from.split(".")[at] === "*");
  const target = to.split(".");
  // A bare name stays beside the old one when the path to it could not be told otherwise.
  if (target.length === 1 && wild.length + outer > 0) return [...keys.slice(0, -1), to];
  return target.map((key) => (key === "*" ? (wild.shift() ?? key) : key));
}

function move(input: Input, root: Json, from: string[], rule: AliasRule): Change<Json> | null {
  const to = targetKeys(rule, from, input.outer);
  const given = getAt(root, from);
  const value = rule.unit && given !== undefined ? countIn(rule.unit, given, rule.fromUnit) : given;
  const leavesFlag = input.outer > 0 && (to[0] !== from[0] || to.length === 1);
  const sibling =
    to.length === from.length && to.every((key, at) => at === to.length - 1 || key === from[at]);
  if (value === undefined || leavesFlag || ruledOut(input, to) || (sibling && to.at(-1) === from.at(-1)))
    return null;
  const note = rule.unit
    ? `${rule.from} ${show(given ?? null)} → ${rule.to} ${value}`
    : `${rule.from} → ${rule.to}`;
  if (sibling && !rule.unit && getAt(root, to) === undefined)
    return { next: renameAt(root, from, to.at(-1) ?? ""), note };
  const rest = removeAt(root, from, true);
  const existing = getAt(rest, to);
  if (existing !== undefined) {
    const conflict = clash(input, to, value, existing, from.join("."));
    return conflict ? { conflict } : { next: rest, note };
  }
  const next = setAt(rest, to, value);
  return next === undefined ? null : { next, note };
}

/** Renames and drops the keys that the contract does not know. */
export function mendKeys(input: Input): Candidate<Json>[] {
  if (!hasRules(input, "alias") && !hasRules(input, "ignore")) return [];
  const edits: SiteEdit[] = [];
  for (const site of sitesOf(input)) {
    const { keys, patterns, shape } = site;
    if (!isNamedBy(input, site, "alias") && !isNamedBy(input, site, "ignore")) continue;
    if (shape || !isObject(getAt(input.value, keys.slice(0, -1)))) continue;
    const filed = (type: "alias" | "ignore") => (): string[] =>
      patterns.map((pattern) => keyOf(type, pattern));
    for (const entry of findRules(input, "alias", filed("alias")))
      edits.push({ entry, edit: (root) => move(input, root, keys, entry.rule) });
    for (const entry of findRules(input, "ignore", filed("ignore")))
      edits.push({
        entry,
        edit: (root) => ({ next: removeAt(root, keys), note: `dropped ${entry.rule.param}` }),
      });
  }
  return batched(input, edits);
}
