import { siteOf } from "./filing.ts";
import { isStrict, type Rule } from "./rule.ts";
import { bySpecificity, type Entry } from "./rulebook.ts";
import { assume, type Run, record, refuse } from "./run.ts";

/** What a rule does to a call: a new call, or a refusal because the caller gave two values for one thing. */
export type Change<S> = { next: S; note: string } | { conflict: string };

/** A rule that may apply. `apply` returns null when, looked at closely, it does not. */
export interface Candidate<S> {
  entry: Entry;
  apply(): Change<S> | null;
}

export interface Refusal {
  entry: Entry;
  message(): string;
}

/** One reading of a call, by each layer. */
export interface Layers<S> {
  parse(): Candidate<S>[];
  normalize(): Candidate<S>[];
  /** Defaults wait until every name is settled, lest they add what the caller gave under another. */
  complete(): Candidate<S>[];
  validate(): Refusal[];
}

const MAX_REWRITES = 256;
const MAX_GROWTH = 65_536;

const STAGES = [
  ["parse", "parse"],
  ["normalize", "normalize"],
  ["complete", "normalize"],
] as const;

function holdsBack({ entry: reject }: Refusal, { rule, depth }: Entry): boolean {
  if (reject.depth <= depth || isStrict(reject.rule)) return false;
  return rule.type !== "default" && (siteOf(rule) === "" || siteOf(rule) === siteOf(reject.rule));
}

interface Acting {
  layer: "parse" | "normalize";
  rule: Rule;
}

function firstChange<S>(layers: Layers<S>, refusals: Refusal[]): (Acting & { change: Change<S> }) | null {
  for (const [stage, layer] of STAGES) {
    for (const { entry, apply } of layers[stage]().sort((a, b) => bySpecificity(a.entry, b.entry))) {
      const change = refusals.some((refusal) => holdsBack(refusal, entry)) ? null : apply();
      if (change) return { layer, rule: entry.rule, change };
    }
  }
  return null;
}

const sizeOf = (state: unknown): number => JSON.stringify(state).length;

/**
 * Applies one rule at a time until none applies, then validates. Returns `start` itself when nothing
 * changed, and when the rules never come to rest: half a rewrite is worse than none.
 */
export function settle<S>(run: Run, start: S, read: (state: S) => Layers<S>): S {
  const applied: (Acting & { note: string })[] = [];
  let state = start;
  while (applied.length <= MAX_REWRITES) {
    const layers = read(state);
    const refusals = layers.validate().sort((a, b) => bySpecificity(a.entry, b.entry));
    const first = firstChange(layers, refusals);
    if (first && "next" in first.change) {
      const { layer, rule } = first;
      applied.push({ layer, rule, note: first.change.note });
      state = first.change.next;
      if (rule.type === "reshape" && sizeOf(state) > 8 * sizeOf(start) + MAX_GROWTH) break;
      continue;
    }
    for (const { layer, rule, note } of applied) assume(run, layer, rule, note);
    if (first && "conflict" in first.change) refuse(run, first.rule, first.change.conflict);
    else if (refusals[0]) refuse(run, refusals[0].entry.rule, refusals[0].message());
    return state;
  }
  const ids = [...new Set(applied.slice(-16).map(({ rule }) => rule.id))].sort().join(", ");
  record(run, "parse", null, `The rules never come to rest (${ids}), so the call is left as it is.`);
  const [refusal] = read(start)
    .validate()
    .sort((a, b) => bySpecificity(a.entry, b.entry));
  if (refusal) refuse(run, refusal.entry.rule, refusal.message());
  return start;
}
