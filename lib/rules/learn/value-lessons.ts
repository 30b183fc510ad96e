import { canonicalJson, isObject, type Json, parseJson } from "../../calls/json.ts";
import { isLabel, isNumeric, spacings } from "../../lexicon/spelling.ts";
import { pythonList } from "../../runtime/normalize/values.ts";
import type { CoerceRule, NormalizeRule } from "../../runtime/rule.ts";
import { itemsOf } from "./fault.ts";
import { countedIn, writtenOutFrom } from "./measures.ts";
import { type Arg, siteOf } from "./reading.ts";

export type ValueChange = Omit<CoerceRule, "tool"> | Omit<NormalizeRule, "tool">;

const same = (a: Json | undefined, b: Json): boolean =>
  a !== undefined && canonicalJson(a) === canonicalJson(b);

/** The same value in another type. */
function coercion(from: Json, to: Json): Pick<CoerceRule, "to" | "separator" | "key"> | null {
  const soleKey = (holder: Json, held: Json): string | undefined =>
    Object.keys(isObject(holder) ? holder : {}).find((key) => same(holder, { [key]: held }));
  const [into, outOf] = [soleKey(to, from), soleKey(from, to)];
  if (into && !isObject(from)) return { to: "object", key: into };
  if (outOf && (typeof to === "string" || typeof to === "number"))
    return { to: typeof to === "string" ? "string" : "number", key: outOf };
  const parsed = typeof from === "string" ? (parseJson(from) ?? pythonList(from)) : undefined;
  if (typeof to === "string")
    return typeof from !== "string" && same(parseJson(to), from) ? { to: "string" } : null;
  if (typeof to === "number") return same(parsed, to) ? { to: "number" } : null;
  if (typeof to === "boolean")
    return typeof from === "string" && from.toLowerCase() === `${to}` ? { to: "boolean" } : null;
  // A retry often rewords the content, so JSON in a string need only be of the right type.
  if (isObject(to)) return isObject(parsed) ? { to: "object" } : null;
  if (!Array.isArray(to) || Array.isArray(from)) return null;
  if (Array.isArray(parsed) || same([from], to)) return { to: "array" };
  const split =
    typeof from === "string" &&
    same(
      from.split(",").map((item) => item.trim()),
      to,
    );
  return split ? { to: "array", separator: "," } : null;
}

/** One mapping, under each spacing of its two words that is not itself a valid value. */
export function mapping(
  from: string,
  to: string | number | boolean,
  valid: string[] = [],
): NormalizeRule["values"] {
  const taken = new Set([...valid, `${to}`].map((value) => value.toLowerCase()));
  const variants = [...spacings(from), ...spacings(`${to}`)].filter((variant) => !taken.has(variant));
  return Object.fromEntries([from.toLowerCase(), ...variants].sort().map((key) => [key, to]));
}

/** The one item that a list lost and the one it gained. */
function swappedItem(from: Arg, to: Arg): [string, string] | null {
  const [before, after] = [itemsOf(from.value), itemsOf(to.value)];
  const [lost, ...moreLost] = before.filter((item) => !after.includes(item));
  const [gained, ...moreGained] = after.filter((item) => !before.includes(item));
  return lost && gained && moreLost.length + moreGained.length === 0 ? [lost, gained] : null;
}

/** The rule, if any, that gives `to`'s parameter its value from `from`'s. */
export function valueChange(from: Arg, to: Arg, valid: string[] | undefined): ValueChange | null {
  if (from.value === undefined || to.value === undefined) return null;
  const site = siteOf(to.param);
  const coerced = coercion(from.value, to.value);
  if (coerced) return { type: "coerce", ...site, ...coerced };
  const counted = countedIn(from, to);
  const asText = typeof to.value === "string" && !/^[-#][^.]*$/.test(to.param);
  if (counted && !asText) return { type: "coerce", ...site, to: "number", unit: counted.unit };
  const epoch = writtenOutFrom(from, to);
  if (epoch) return { type: "coerce", ...site, to: "string", unit: epoch };
  const swapped = from.opaque || to.opaque || isObject(to.value) ? null : swappedItem(from, to);
  if (!swapped) return null;
  const [source, target] = swapped;
  const mappable = isLabel(source) || (isNumeric(source) && isLabel(target));
  if (!mappable || !(isLabel(target) || isNumeric(target) || valid?.includes(target))) return null;
  const typed = typeof to.value === "number" || typeof to.value === "boolean" ? to.value : target;
  const list = typeof from.value === "string" && from.value.includes(",");
  return { type: "normalize", ...site, values: mapping(source, typed, valid), ...(list && { list }) };
}
