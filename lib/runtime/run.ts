import type { Router } from "../calls/router.ts";
import type { Bundle } from "./bundle.ts";
import type { Decision, Environment, RuntimeCall, Step, Verdict } from "./decision.ts";
import type { Rule, RuleType, When } from "./rule.ts";
import { bySpecificity, type Entry, type Rulebook, rulebookOf, type Shelf } from "./rulebook.ts";

/** One pass of a call through the layers, and what it has come to so far. */
export interface Run {
  book: Rulebook;
  routers: readonly Router[];
  environment: Environment;
  /** Applies the rules in observe mode too, to learn what they would do. */
  rehearsal: boolean;
  metObserved: boolean;
  steps: Step[];
  notes: string[];
  refusal: string | null;
}

/** The rules that serve one command. */
export interface Scene {
  run: Run;
  shelves: Shelf[];
}

export type EntryOf<T extends RuleType> = Entry<Extract<Rule, { type: T }>>;

function holds(when: When, { os, shell, project, toolVersion }: Environment): boolean {
  const among = (wanted: string[] | undefined, fact: string | undefined): boolean =>
    !wanted || (fact !== undefined && wanted.includes(fact));
  const version = (wanted: string): boolean => `${toolVersion}.`.startsWith(`${wanted}.`);
  return (
    among(when.os, os) &&
    among(when.shell, shell) &&
    among(when.project, project) &&
    (!when.toolVersion || (toolVersion !== undefined && when.toolVersion.some(version)))
  );
}

export function inForce(run: Run, { rule }: Entry): boolean {
  if (rule.when && !holds(rule.when, run.environment)) return false;
  if (rule.observe) run.metObserved = true;
  return !rule.observe || run.rehearsal;
}

/** Lets a layer skip its reading of a call where no rule could come of it. */
export function hasRules({ shelves }: Scene, type: RuleType): boolean {
  return shelves.some((shelf) => shelf.types.has(type));
}

/** The rules in force under any of the keys, the most specific first. */
export function findRules<T extends RuleType>(
  { run, shelves }: Scene,
  type: T,
  keys: readonly string[] | ((shelf: Shelf) => readonly string[]),
): EntryOf<T>[] {
  const found: Entry[] = [];
  for (const shelf of shelves) {
    if (!shelf.types.has(type)) continue;
    for (const key of typeof keys === "function" ? keys(shelf) : keys) {
      for (const entry of shelf.entries.get(key) ?? []) {
        if (entry.rule.type === type && inForce(run, entry) && !found.includes(entry)) found.push(entry);
      }
    }
  }
  return found.sort(bySpecificity) as EntryOf<T>[];
}

export function record(run: Run, layer: Step["layer"], rule: Rule | null, note: string): void {
  run.steps.push({ layer, rule: rule?.id ?? null, note, ...(rule?.observe && { observed: true }) });
}

/** Takes back the steps after the first `kept`, since their result cannot be written. */
export function giveUp(run: Run, kept: number, why: string): void {
  run.steps.length = kept;
  record(run, "serialize", null, why);
}

/** Records a change to the call, and tells the caller unless the rule is silent. */
export function assume(run: Run, layer: Step["layer"], rule: Rule, note: string): void {
  record(run, layer, rule, note);
  if (!rule.silent && !run.notes.includes(note)) run.notes.push(note);
}

export function refuse(run: Run, rule: Rule | null, message: string): void {
  record(run, "validate", rule, message);
  run.refusal ??= message;
}

export function startRun(bundle: Bundle, environment: Environment, rehearsal: boolean): Run {
  const book = rulebookOf(bundle);
  const routers = bundle.routers ?? [];
  return { book, routers, environment, rehearsal, metObserved: false, steps: [], notes: [], refusal: null };
}

/** Runs `attempt`, which returns the call as it should run or null to leave it, and sums up the run. */
export function judge<C extends RuntimeCall>(
  bundle: Bundle,
  call: C,
  environment: Environment,
  attempt: (run: Run) => Partial<C> | null,
): Decision<C> {
  const start = (rehearsal: boolean): { run: Run; changes: Partial<C> | null } => {
    const run = startRun(bundle, environment, rehearsal);
    try {
      return { run, changes: attempt(run) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const note = "The call is nested too deeply to read, so it is left as it is.";
      return { run: { ...run, refusal: null, steps: [{ layer: "parse", rule: null, note }] }, changes: null };
    }
  };
  const { run, changes } = start(false);
  const outcome = run.refusal !== null ? "reject" : changes ? "rewrite" : "pass";
  if (outcome === "rewrite") record(run, "serialize", null, "Built the call from its values.");
  const observed = run.metObserved ? start(true).run.steps.filter((step) => step.observed) : [];
  // Not a spread, which Node 20 is ten times slower to add fields to.
  return Object.assign({}, call, outcome === "rewrite" ? changes : null, {
    outcome,
    notes: outcome === "rewrite" ? run.notes : [],
    message: run.refusal,
    steps: [...run.steps, ...observed],
    release: bundle.release,
  } satisfies Verdict);
}
