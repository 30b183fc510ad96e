import { isObject, type Json } from "../../calls/json.ts";
import { holdsCodes, namesSpan } from "../../lexicon/roles.ts";
import type { Param, Shape } from "../contract.ts";
import { coerceValue } from "../normalize/values.ts";
import { hasType } from "../violations/values.ts";
import { show } from "../violations/violation.ts";
import type { Certainty, Policy } from "./mend.ts";
import { listedIn, valuesMeant } from "./names.ts";
import { lettersOf } from "./spelling.ts";

export interface Revalued {
  value: Json;
  /** What follows the parameter's name in the note. */
  note: string;
  certainty: Certainty;
}

/** A listed value in another spelling. In a comma list, `item` is the one at fault. */
export function respelledValues(text: string, item: string, shape: Shape, policy: Policy): Revalued[] {
  if (!policy.allows("spelling")) return [];
  // `aus` is not Austria, nor `slo` Slovenian.
  const isCoded = holdsCodes((shape as Param).name ?? "");
  const meant = valuesMeant(item.trim(), listedIn(shape, policy) ?? []).filter(
    ({ choice }) =>
      !isCoded || lettersOf(`${choice}`) === lettersOf(item.trim()) || `${choice}`.length > item.length,
  );
  return meant.map(({ choice, certainty }) => ({
    value:
      item === text
        ? choice
        : text
            .split(",")
            .map((other) => (other === item ? String(choice) : other))
            .join(","),
    note: `${show(item)} → ${show(choice)}`,
    certainty,
  }));
}

function conversions(value: Json, { type, values }: Shape): (Json | undefined)[] {
  const listed = values?.find((other) => typeof value !== "object" && String(other) === String(value));
  if (listed !== undefined) return [listed];
  if (!type || type === "switch" || hasType(value, type)) return [];
  if (Array.isArray(value)) return value.length === 1 ? value : [];
  // 1.10 has lost a digit by now, and an object that is written out as text is another value.
  if (type === "string" && !Number.isInteger(value)) return [];
  // "25.00" is a price, where a whole number may count cents.
  if (value === "null" || (type === "integer" && /\.\d\d$/.test(`${value}`))) return [];
  const mark = type === "array" && typeof value === "string" && /[,;\n]/.exec(value)?.[0];
  const separators = mark ? [undefined, mark] : [undefined];
  return separators.map((separator) => coerceValue(value, { to: type, separator }));
}

/** The same value in the type that the shape asks for. Text with a comma, a semicolon or several lines may be one item of a list, or several. */
export function retypedValues(value: Json, shape: Shape, policy: Policy): Revalued[] {
  if (!policy.allows("types")) return [];
  // Text for a span of time is there to hold its unit.
  if (
    typeof value === "number" &&
    value !== 0 &&
    shape.type === "string" &&
    !shape.values &&
    namesSpan((shape as Param).name ?? "")
  )
    return [];
  return conversions(value, shape).flatMap((converted) => {
    if (converted === undefined || converted === null) return [];
    const type = Array.isArray(converted) ? "array" : isObject(converted) ? "object" : typeof converted;
    return [{ value: converted, note: `→ ${type}`, certainty: "sure" }];
  });
}
