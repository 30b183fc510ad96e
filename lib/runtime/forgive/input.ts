import { isObject, type Json } from "../../calls/json.ts";
import { findField, shapeAt, spellings } from "../commands.ts";
import type { Param, Shape } from "../contract.ts";
import { entriesOf, getAt, removeAt, renameAt, setAt } from "../serialize/input.ts";
import type { Fault } from "../violations/violation.ts";
import { maskedPath } from "./accepted.ts";
import { leastOf, type Mend, type Policy } from "./mend.ts";
import { holdsSeveral, mayDrop, paramsMeant } from "./names.ts";
import { type Revalued, respelledValues, retypedValues } from "./values.ts";
import { type Placing, soleField, unwrappings, wrappings } from "./wrapping.ts";

/** A mend of one place, which gives undefined where an earlier one has taken its target. */
type Edit = Mend<(root: Json) => Json | undefined>;

/** JSON under repair: an operation's input, or a flag's value. */
export interface Repair {
  root: Json;
  shape: Shape;
  policy: Policy;
}

function placed(keys: string[], { moves, list, note, certainty }: Placing): Edit {
  const begun = (root: Json): Json => {
    const at = [...keys.slice(0, -1), list ?? ""];
    return list && getAt(root, at) === undefined ? (setAt(root, at, [{}]) ?? root) : root;
  };
  const next = (root: Json): Json | undefined =>
    moves.reduce<Json | undefined>(
      (rest, move) => {
        const to = [...keys.slice(0, -1), ...move.keys];
        return rest === undefined || getAt(rest, to) !== undefined ? undefined : setAt(rest, to, move.value);
      },
      removeAt(begun(root), keys),
    );
  return { next, layer: "parse", note, certainty };
}

function keyEdits({ root, shape, policy }: Repair, keys: string[]): Edit[] {
  const above = keys.slice(0, -1);
  const [holder, known] = [getAt(root, above), shapeAt(shape, above, policy.contract)];
  if (!isObject(holder) || !known?.fields) return [];
  const stray = { name: keys.at(-1) ?? "", value: getAt(root, keys) ?? null };
  const isGiven = (param: Param): boolean => spellings(param).some((name) => Object.hasOwn(holder, name));
  const renames = paramsMeant(stray, known.fields, isGiven, policy).map(({ choice, certainty }): Edit => {
    const target = [...above, choice.name];
    const lumps = holdsSeveral(stray, choice) && shapeAt(shape, target, policy.contract)?.type !== "array";
    return {
      next: (now) => (getAt(now, target) === undefined ? renameAt(now, keys, choice.name) : undefined),
      layer: "parse",
      note: `${maskedPath(keys)} → ${choice.name}`,
      certainty: lumps ? "rival" : certainty,
    };
  });
  const placings = policy.allows("places")
    ? [...wrappings(stray, holder, known, policy), ...unwrappings(stray, holder, known, policy)]
    : [];
  const moves = placings
    .map((placing) => placed(keys, placing))
    .filter(({ next }) => next(root) !== undefined);
  return [...renames, ...moves];
}

function emptyEdits({ root, shape, policy }: Repair, keys: string[]): Edit[] {
  const above = keys.slice(0, -1);
  const known = shapeAt(shape, above, policy.contract) ?? {};
  const field = isObject(getAt(root, above)) ? findField(known, keys.at(-1) ?? "") : undefined;
  const given = entriesOf(getAt(root, above)).flatMap(([key, value]): [Param, Json][] => {
    const param = findField(known, key);
    return param ? [[param, value]] : [];
  });
  if (!field || !mayDrop(field, new Map(given), known.fields ?? [], policy)) return [];
  const note = `dropped the empty ${maskedPath(keys)}`;
  return [{ next: (now) => removeAt(now, keys), layer: "parse", note, certainty: "guess" }];
}

function valueEdits(repair: Repair, { token, kind }: Fault, keys: string[]): Edit[] {
  const { root, policy } = repair;
  const value = getAt(root, keys) ?? null;
  if (value === null || value === "") return emptyEdits(repair, keys);
  const shape = shapeAt(repair.shape, keys, policy.contract) ?? {};
  const field = policy.allows("places") ? soleField(value, shape) : undefined;
  const retyped = retypedValues(value, shape, policy);
  const respelled =
    retyped.length === 0 && kind === "invalid_value" && typeof value === "string"
      ? respelledValues(value, token ?? value, shape, policy)
      : [];
  const wrapped: Revalued[] = field
    ? [{ value: { [field.name]: value }, note: `→ {${field.name}}`, certainty: "guess" }]
    : [];
  return [...retyped, ...respelled, ...wrapped].map((revalued) => ({
    next: (now) => setAt(now, keys, revalued.value),
    layer: "normalize",
    note: `${maskedPath(keys) || "input"} ${revalued.note}`,
    certainty: revalued.certainty,
  }));
}

function editsOf(repair: Repair, fault: Fault): Edit[] {
  const { kind, keys } = fault;
  if (keys && kind === "unknown_param") return keyEdits(repair, keys);
  return keys && (kind === "wrong_type" || kind === "invalid_value") ? valueEdits(repair, fault, keys) : [];
}

const MAX_NOTES = 8;

function made(root: Json, edits: readonly Edit[]): Mend<Json>[] {
  let next = root;
  const done = edits.filter((edit) => {
    const edited = edit.next(next);
    next = edited ?? next;
    return edited !== undefined;
  });
  const [first] = done;
  const notes = [...new Set(done.map(({ note }) => note))];
  const note = (notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), "…"] : notes).join(", ");
  const certainty = leastOf(...new Set(done.map((edit) => edit.certainty)));
  return first ? [{ next, layer: first.layer, note, certainty }] : [];
}

/** Faults with one reading each are mended in one step, so that a long list costs one rewrite. */
export function inputMends(repair: Repair, faults: readonly Fault[]): Mend<Json>[] {
  const options = faults.map((fault) => editsOf(repair, fault)).filter((edits) => edits.length > 0);
  const forced = options.filter((edits) => edits.length === 1).flat();
  const together = forced.filter(({ layer }) => layer === forced[0]?.layer);
  if (together.length > 0) return made(repair.root, together);
  return (options[0] ?? []).flatMap((edit) => made(repair.root, [edit]));
}
