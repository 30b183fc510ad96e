import { siteOf } from "./filing.ts";
import type { Leniency } from "./forgive/mend.ts";
import { isStrict, type ReshapeRule, type Rule } from "./rule.ts";
import { bySpecificity, type Entry } from "./rulebook.ts";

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
  /** There is nothing to forgive, so a wrapper need not load what `forgive` takes. */
  isValid?(): boolean;
  /** Likewise, false where this template cannot have carried a flag of the caller's into another command. */
  mayOverwrite?(rule: ReshapeRule): boolean;
  forgive(): Leniency<S> | null;
  validate(): Refusal[];
}

export interface Applied {
  layer: "parse" | "normalize";
  rule: Rule;
  note: string;
}

/** A call that no rule changes any more. */
export interface Rest<S> {
  state: S;
  layers: Layers<S>;
  applied: Applied[];
  /** The most specific first. */
  refusals: Refusal[];
  conflict?: { rule: Rule; message: string };
  /** The rules were stopped, and would have gone on. */
  restless?: boolean;
}

const MAX_REWRITES = 256;
const MAX_GROWTH = 65_536;

const NAMING = [
  ["parse", "parse"],
  ["normalize", "normalize"],
] as const;
const STAGES = [...NAMING, ["complete", "normalize"]] as const;

export const refusalsOf = <S>(layers: Layers<S>): Refusal[] =>
  layers.validate().sort((a, b) => bySpecificity(a.entry, b.entry));

function holdsBack({ entry: reject }: Refusal, { rule, depth }: Entry): boolean {
  if (reject.depth <= depth || isStrict(reject.rule)) return false;
  return rule.type !== "default" && (siteOf(rule) === "" || siteOf(rule) === siteOf(reject.rule));
}

function firstChange<S>(
  layers: Layers<S>,
  refusals: Refusal[],
  defaults: boolean,
): (Omit<Applied, "note"> & { change: Change<S> }) | null {
  for (const [stage, layer] of defaults ? STAGES : NAMING) {
    for (const { entry, apply } of layers[stage]().sort((a, b) => bySpecificity(a.entry, b.entry))) {
      const change = refusals.some((refusal) => holdsBack(refusal, entry)) ? null : apply();
      if (change) return { layer, rule: entry.rule, change };
    }
  }
  return null;
}

const sizeOf = (state: unknown): number => JSON.stringify(state).length;

/** Applies one rule at a time until none applies. */
export function restOf<S>(start: S, read: (state: S) => Layers<S>, defaults: boolean): Rest<S> {
  const applied: Applied[] = [];
  for (let state = start; ; ) {
    const layers = read(state);
    const refusals = refusalsOf(layers);
    const first = firstChange(layers, refusals, defaults);
    if (!first) return { state, layers, applied, refusals };
    const { layer, rule, change } = first;
    if ("conflict" in change)
      return { state, layers, applied, refusals, conflict: { rule, message: change.conflict } };
    applied.push({ layer, rule, note: change.note });
    state = change.next;
    const swollen = rule.type === "reshape" && sizeOf(state) > 8 * sizeOf(start) + MAX_GROWTH;
    if (swollen || applied.length > MAX_REWRITES) return { state, layers, applied, refusals, restless: true };
  }
}
