import { isObject, type Json } from "../../calls/json.ts";
import { resolveShape, shapeAt } from "../commands.ts";
import type { Param } from "../contract.ts";
import { keyOf } from "../filing.ts";
import { batched, type Input, isNamedBy, type Site, type SiteEdit, sitesOf } from "../parse/input.ts";
import type { Candidate } from "../rest.ts";
import { bySpecificity, type Entry } from "../rulebook.ts";
import { findRules, hasRules } from "../run.ts";
import { entriesOf, getAt, setAt } from "../serialize/input.ts";
import { hasType } from "../violations/values.ts";
import { show } from "../violations/violation.ts";
import { coerceValue, coercionNote, mapValue } from "./values.ts";

function replacing(entry: Entry, keys: readonly string[], value: Json, note: string): SiteEdit {
  return {
    entry,
    edit(root) {
      const next = setAt(root, keys, value);
      return next === undefined ? null : { next, note };
    },
  };
}

function mappings(input: Input, { keys, patterns, value, shape }: Site): SiteEdit[] {
  const items: [string[], Json][] = Array.isArray(value)
    ? value.map((item, at) => [[...keys, String(at)], item])
    : [[keys, value]];
  const itemShape = shape?.items ? resolveShape(shape.items, input.contract) : shape;
  const text = (shape as Param | undefined)?.in === "query";
  const place = { scene: input, sites: () => patterns, shape: itemShape, text };
  const edits: SiteEdit[] = [];
  for (const [at, item] of items) {
    const mapping = typeof item === "object" ? null : mapValue(item, place);
    if (mapping) edits.push(replacing(mapping.entry, at, mapping.value, `${patterns[0]} ${mapping.note}`));
  }
  return edits;
}

function coercions(input: Input, { keys, patterns, value, shape }: Site): SiteEdit[] {
  if (shape?.type && hasType(value, shape.type)) return [];
  const [entry] = findRules(
    input,
    "coerce",
    patterns.map((pattern) => keyOf("coerce", pattern)),
  );
  const coerced = entry && coerceValue(value, entry.rule);
  return entry && coerced !== undefined
    ? [replacing(entry, keys, coerced, coercionNote(patterns[0] ?? "", value, coerced, entry.rule))]
    : [];
}

export function normalizeInput(input: Input): Candidate<Json>[] {
  if (!hasRules(input, "normalize") && !hasRules(input, "coerce")) return [];
  const edits: SiteEdit[] = [];
  for (const site of sitesOf(input)) {
    if (isNamedBy(input, site, "normalize")) for (const edit of mappings(input, site)) edits.push(edit);
    if (isNamedBy(input, site, "coerce")) edits.push(...coercions(input, site));
  }
  return batched(input, edits);
}

const MAX_STEPS = 8;

/** What a value would come to at that place, so that two spellings of one value can be told to be equal. */
export function normalizedAt(input: Input, keys: readonly string[], value: Json): Json {
  let root = setAt(undefined, keys, value) ?? null;
  for (let step = 0; step < MAX_STEPS; step++) {
    const [candidate] = normalizeInput({ ...input, value: root }).sort((a, b) =>
      bySpecificity(a.entry, b.entry),
    );
    const change = candidate?.apply();
    if (!change || !("next" in change)) break;
    root = change.next;
  }
  return getAt(root, keys) ?? null;
}

/** Every place that a path with `*` stands for, whether or not it holds a value yet. */
function placesOf(root: Json, path: string): string[][] {
  return path
    .split(".")
    .reduce<string[][]>(
      (places, key) =>
        places.flatMap((keys) =>
          key === "*" ? entriesOf(getAt(root, keys)).map(([own]) => [...keys, own]) : [[...keys, key]],
        ),
      [[]],
    );
}

/** The contract lists every key of the parent, and this is not among them. */
export function ruledOut(input: Input, keys: readonly string[]): boolean {
  const parent = shapeAt(input.shape, keys.slice(0, -1), input.contract);
  return parent?.complete === true && !shapeAt(input.shape, keys, input.contract);
}

export function completeInput(given: Input): Candidate<Json>[] {
  if (!hasRules(given, "default")) return [];
  const input = { ...given, value: given.value ?? {} };
  if (!isObject(input.value)) return [];
  const edits = findRules(input, "default", [keyOf("default")]).flatMap((entry) => {
    const { param, value } = entry.rule;
    const lacks = (keys: string[]): boolean => {
      const aliases = (shapeAt(input.shape, keys, input.contract) as Param | undefined)?.aliases ?? [];
      const spelled = [keys, ...aliases.map((alias) => keys.with(-1, alias))];
      return !ruledOut(input, keys) && spelled.every((other) => getAt(input.value, other) === undefined);
    };
    const places = /^[-#]/.test(param) ? [] : placesOf(input.value, param).filter(lacks);
    return places.map((keys) =>
      replacing(entry, keys, structuredClone(value), `added ${param} ${show(value)}`),
    );
  });
  return batched(input, edits);
}
