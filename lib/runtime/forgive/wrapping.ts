import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { FILTERS, isLoaded, WRAPPERS } from "../../lexicon/shortenings.ts";
import { singular, wordsIn } from "../../lexicon/words.ts";
import { findField, resolveShape } from "../commands.ts";
import type { Param, Shape } from "../contract.ts";
import { type Certainty, leastOf, type Policy, writing } from "./mend.ts";
import { respelledParams, type Stray } from "./names.ts";
import { lettersOf } from "./spelling.ts";

/** Where some of a stray key's value belongs, from the object that holds the key. */
export interface Move {
  keys: string[];
  value: Json;
}

export interface Placing {
  moves: Move[];
  /** A list to begin, unless another key of the same step has. */
  list?: string;
  note: string;
  certainty: Certainty;
}

/** The key adds nothing to the names inside it, as `owner` does to `name`. */
function isMereWrapper(key: string, policy: Policy): boolean {
  const name = lettersOf(key);
  return (
    WRAPPERS.has(name) ||
    policy.about.includes(singular(name)) ||
    (FILTERS.has(name) && policy.verb() !== "update")
  );
}

/** A flat key for a wrapped one: `query` for `params.query`, `guest_name` for `guest.name`, and `sku` for the one item of `items`. */
export function wrappings(stray: Stray, holder: JsonObject, shape: Shape, policy: Policy): Placing[] {
  return (shape.fields ?? []).flatMap((wrapper) => {
    const own = resolveShape(wrapper, policy.contract);
    const isList = own.type === "array";
    // Beside a list, a key is about the whole; and an update would put the one item in place of all.
    const isOfOne = wrapper.required && holder[wrapper.name] === undefined && !policy.revises();
    if (isList && !isOfOne) return [];
    const { fields = [] } = isList ? resolveShape(own.items ?? {}, policy.contract) : own;
    const placing = ({ name }: Param, certainty: Certainty): Placing => ({
      moves: [{ keys: [wrapper.name, ...(isList ? ["0"] : []), name], value: stray.value }],
      list: isList ? wrapper.name : undefined,
      note: `${stray.name} → ${wrapper.name}.${name}`,
      certainty: writing(name, certainty),
    });
    const flat = lettersOf(stray.name.replace(".", "_"));
    const spelledOut = fields.find(({ name }) => lettersOf(`${wrapper.name}_${name}`) === flat);
    if (spelledOut) return [placing(spelledOut, "sure")];
    // Beside an object that the caller did give, a key is about the whole, unless the object lacks it.
    const isEvident = (field: Param): boolean =>
      isMereWrapper(wrapper.name, policy) ||
      (wrapper.required === true &&
        !wordsIn(wrapper.name).some(isLoaded) &&
        (holder[wrapper.name] === undefined || field.required === true || shape.fields?.length === 1));
    return respelledParams(stray, fields, policy)
      .filter(({ choice }) => policy.allows("spelling") || choice.name === stray.name)
      .map(({ choice, certainty }) =>
        placing(choice, leastOf(certainty, isEvident(choice) ? "sure" : "rival")),
      );
  });
}

/** A wrapped input for a flat one: `params.query` for `query`, and `guest.name` for `guest_name`. */
export function unwrappings(
  { name, value }: Stray,
  holder: JsonObject,
  shape: Shape,
  policy: Policy,
): Placing[] {
  if (!isObject(value) || Object.keys(value).length === 0) return [];
  const entries = Object.entries(value);
  const prefixed = entries.flatMap(([key, item]) => {
    const field = shape.fields?.find((other) => lettersOf(other.name) === lettersOf(`${name}_${key}`));
    return field ? [{ keys: [field.name], value: item }] : [];
  });
  const note = `unwrapped ${name}`;
  if (prefixed.length === entries.length) return [{ moves: prefixed, note, certainty: "sure" }];
  const alone = Object.keys(holder).length === 1 && entries.every(([key]) => findField(shape, key)?.required);
  if (!isMereWrapper(name, policy) && (!alone || wordsIn(name).some(isLoaded))) return [];
  return [{ moves: entries.map(([key, item]) => ({ keys: [key], value: item })), note, certainty: "guess" }];
}

/** A bare value for an object that requires one field: `"ana"` for `{"name": "ana"}`. */
export function soleField(value: Json, { type, fields = [] }: Shape): Param | undefined {
  const [field, ...others] = fields.filter(({ required }) => required);
  const bare = typeof value === "number" || (typeof value === "string" && /^\s*[^\s{[]/.test(value));
  return type === "object" && bare && others.length === 0 ? field : undefined;
}
