import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { shapeAt } from "../commands.ts";
import { getAt } from "../serialize/input.ts";
import type { Input } from "./input.ts";

/**
 * The members of an input that a template's `rest` takes into the object at `holder`: all that it does not name,
 * less those that the contract knows where they stand, or rules out where they would go.
 */
export function restOf(source: Input, named: JsonObject, target: Input, holder: string[]): JsonObject | null {
  const { value, shape, contract } = source;
  // Beside a wrapper that is there already, a key that no contract rules out may be in its right place.
  if (!isObject(value) || (getAt(value, holder.slice(0, 1)) !== undefined && !shape.complete)) return null;
  const closed = shapeAt(target.shape, holder, contract)?.complete;
  const taken = Object.entries(value).filter(
    ([key]: [string, Json]) =>
      !Object.hasOwn(named, key) &&
      key !== holder[0] &&
      !shapeAt(shape, [key], contract) &&
      (!closed || shapeAt(target.shape, [...holder, key], contract)),
  );
  return taken.length > 0 ? Object.fromEntries(taken) : null;
}
