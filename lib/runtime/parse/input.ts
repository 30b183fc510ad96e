import type { Json, JsonObject } from "../../calls/json.ts";
import { shapeAt } from "../commands.ts";
import type { Contract, Shape } from "../contract.ts";
import { parseExactJson } from "../holes.ts";
import type { Candidate, Change } from "../rest.ts";
import type { RuleType } from "../rule.ts";
import type { Entry } from "../rulebook.ts";
import type { Scene } from "../run.ts";
import { entriesOf, getAt } from "../serialize/input.ts";
import type { Word } from "../serialize/words.ts";
import type { CommandLine, Slot } from "./command-line.ts";

/** JSON under repair: an operation's input, or a flag's value under the flag's name. */
export interface Input extends Scene {
  value: Json;
  shape: Shape;
  contract: Contract | undefined;
  /** Keys at the top that stand for a flag, and are not the JSON's own. */
  outer: 0 | 1;
  /** The sites of a value, which each layer asks for in turn. */
  found?: { value: Json; sites: readonly Site[] };
}

/** A place in the input that a rule names. */
export interface Site {
  keys: string[];
  /** The paths that match it, `*` and all. */
  patterns: string[];
  value: Json;
  /** Undefined where the contract does not know the place. */
  shape: Shape | undefined;
}

/** Walks only where some rule's path leads, so the cost does not grow with the number of rules. */
function findSites(input: Input): Site[] {
  const sites: Site[] = [];
  const named = (pattern: string): boolean => input.shelves.some((shelf) => shelf.sites.has(pattern));
  const visit = (parent: Json, above: string[], prefixes: string[]): void => {
    if (typeof parent !== "object" || parent === null) return;
    for (const key of Object.keys(parent)) {
      const options = above.length >= input.outer && key !== "*" ? [key, "*"] : [key];
      const patterns: string[] = [];
      for (const prefix of prefixes)
        for (const option of options) if (named(prefix + option)) patterns.push(prefix + option);
      if (patterns.length === 0) continue;
      const keys = [...above, key];
      const value = (parent as JsonObject)[key] as Json;
      if (keys.length > input.outer) {
        sites.push({ keys, patterns, value, shape: shapeAt(input.shape, keys, input.contract) });
      }
      visit(
        value,
        keys,
        patterns.map((pattern) => `${pattern}.`),
      );
    }
  };
  visit(input.value, [], [""]);
  return sites;
}

export function sitesOf(input: Input): readonly Site[] {
  if (input.found?.value !== input.value) input.found = { value: input.value, sites: findSites(input) };
  return input.found.sites;
}

/** Whether a rule of this type names the site, so that its values are worth looking at. */
export function isNamedBy({ shelves }: Input, { patterns }: Site, type: RuleType): boolean {
  return shelves.some((shelf) => patterns.some((pattern) => shelf.sites.get(pattern)?.includes(type)));
}

export interface SiteEdit {
  entry: Entry;
  edit(value: Json): Change<Json> | null;
}

const NOTES_SHOWN = 3;

function applyEdits(start: Json, edits: readonly SiteEdit[]): Change<Json> | null {
  let next = start;
  const notes: string[] = [];
  for (const { edit } of edits) {
    const change = edit(next);
    if (!change) continue;
    if ("conflict" in change) return change;
    next = change.next;
    if (notes.length <= NOTES_SHOWN && !notes.includes(change.note)) notes.push(change.note);
  }
  if (notes.length > NOTES_SHOWN) notes[NOTES_SHOWN] = "…";
  return notes.length > 0 ? { next, note: notes.join(", ") } : null;
}

/** A rule mends all its sites in one step, so that a long list costs one rewrite. */
export function batched(input: Input, edits: readonly SiteEdit[]): Candidate<Json>[] {
  const candidates: Candidate<Json>[] = [];
  for (const { entry } of edits) {
    if (candidates.some((candidate) => candidate.entry === entry)) continue;
    const own = (): SiteEdit[] => edits.filter((other) => other.entry === entry);
    candidates.push({ entry, apply: () => applyEdits(input.value, own()) });
  }
  return candidates;
}

/** Carries candidates over to the larger thing that their value is part of. */
export function lifted<A, B>(candidates: readonly Candidate<A>[], lift: (next: A) => B): Candidate<B>[] {
  return candidates.map(({ entry, apply }) => ({
    entry,
    apply() {
      const change = apply();
      return change && "next" in change ? { next: lift(change.next), note: change.note } : change;
    },
  }));
}

/** The JSON inside a word, once under each name by which rules know the word. */
export function inputsIn(line: CommandLine, slot: Slot): Input[] {
  if (slot.value === null || line.words[slot.index]?.expands || !/^\s*[{[]/.test(slot.value)) return [];
  const names = line.shelves.flatMap((shelf) => slot.names(shelf).filter((name) => shelf.sites.has(name)));
  const parsed = names.length > 0 ? parseExactJson(slot.value) : undefined;
  if (parsed === undefined) return [];
  return [...new Set(names)].map((name) => {
    const shape = { fields: slot.param ? [{ ...slot.param, name }] : [] };
    const shelves = line.shelves.filter((shelf) => slot.names(shelf).includes(name));
    return { run: line.run, shelves, contract: line.contract, value: { [name]: parsed }, shape, outer: 1 };
  });
}

export function insideSlot(
  line: CommandLine,
  slot: Slot,
  layer: (input: Input) => Candidate<Json>[],
): Candidate<readonly Word[]>[] {
  return (slot.fixed ? [] : inputsIn(line, slot)).flatMap((input) => {
    const name = entriesOf(input.value)[0]?.[0] ?? "";
    return lifted(layer(input), (next) => slot.set(JSON.stringify(getAt(next, [name]) ?? {})));
  });
}
