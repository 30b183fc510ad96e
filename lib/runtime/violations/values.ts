import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { findField, resolveShape, spellings } from "../commands.ts";
import type { Contract, Param, Shape } from "../contract.ts";
import { type Fault, fault, show } from "./violation.ts";

export interface Standard {
  contract: Contract;
  /** Takes every list in the contract for complete, to find what it does not vouch for. */
  closed: boolean;
  /** Holds an optional to its type where the value is null, though many servers read that as "not given". */
  nulls?: boolean;
}

/** What a `forgive` rule holds a call to. */
export const standardOf = (contract: Contract): Standard => ({ contract, closed: false, nulls: true });

const MAX_DEPTH = 64;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export function hasType(value: Json, type: Shape["type"]): boolean {
  if (type === undefined) return true;
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  if (type === "integer") return Number.isInteger(value);
  return typeof value === (type === "switch" ? "boolean" : type);
}

export function inRange(value: number, shape: Shape): boolean {
  return value >= (shape.minimum ?? -Infinity) && value <= (shape.maximum ?? Infinity);
}

function wrongType(name: string, value: Json, shape: Shape): Fault {
  const wanted = `${/^[aio]/.test(shape.type ?? "") ? "an" : "a"} ${shape.type}`;
  const allowed = shape.values?.map(String) ?? null;
  const message = `${name} takes ${wanted}, not ${typeof value === "string" ? `the text ${show(value)}` : show(value)}.`;
  return fault("wrong_type", name, message, { param: name, value, allowed });
}

function invalidValue(name: string, value: Json, shape: Shape): Fault {
  const bounds = [
    shape.minimum === undefined ? [] : `at least ${shape.minimum}`,
    shape.maximum === undefined ? [] : `at most ${shape.maximum}`,
  ].flat();
  const range = bounds.length > 0 ? `: it must be ${bounds.join(" and ")}` : "";
  const token = typeof value === "string" ? value : JSON.stringify(value);
  const allowed = shape.values?.map(String) ?? null;
  const message = `${name} cannot be ${show(value)}${range}.`;
  return fault("invalid_value", token, message, { param: name, value, allowed });
}

/** Checks a value that travels as text: a word of argv, or part of a URL. */
export function checkText(text: string, given: Shape, name: string, standard: Standard): Fault[] {
  const shape = resolveShape(given, standard.contract);
  if (shape.values?.some((value) => String(value) === text)) return [];
  if (shape.type === "object" || shape.fields) {
    if (text.startsWith("@") || text === "-") return [];
    const value = parseJson(text);
    if (value === undefined && /^\s*[{[]/.test(text)) {
      return [fault("escaping", null, `${name} is not valid JSON.`, { param: name, value: text })];
    }
    if (!isObject(value)) return [wrongType(name, text, { type: "object" })];
    return checkValue(value, shape, [], standard).map((found) => ({ ...found, param: name }));
  }
  if (shape.type === "array") {
    const item = shape.items ?? { values: shape.values };
    const plain = !resolveShape(item, standard.contract).fields && !text.startsWith("[");
    const scalar = { ...resolveShape(item, standard.contract), items: undefined };
    if (!plain || scalar.type === "array") return [];
    return text.split(",").flatMap((part) => checkText(part, scalar, name, standard));
  }
  if (shape.type === "number" || shape.type === "integer") {
    const numeric = NUMBER.test(text) || /^0x[\da-f]+$/i.test(text);
    if (!numeric || !hasType(Number(text), shape.type)) return [wrongType(name, text, shape)];
    const listed = shape.values?.some((value) => Number(value) === Number(text)) ?? true;
    return listed && inRange(Number(text), shape) ? [] : [invalidValue(name, text, shape)];
  }
  if (!shape.values) return [];
  // Help texts seldom say that a flag takes a comma list, so a list is judged by its items.
  const listed = shape.values.map(String);
  const parts = text.split(",");
  const wrong = parts.filter((part) => !listed.includes(part));
  return (wrong.length < parts.length ? wrong : [text]).map((part) => invalidValue(name, part, shape));
}

function checkFields(value: JsonObject, shape: Shape, keys: string[], standard: Standard): Fault[] {
  const { fields } = shape;
  if (!fields) return [];
  const given = Object.entries(value).flatMap(([key, item]) => {
    const at = [...keys, key];
    const name = at.join(".");
    const field = findField(shape, key);
    if (field && typeof item === "string" && (field.in === "query" || field.in === "path")) {
      return checkText(item, field, name, standard).map((found) => ({ ...found, keys: at }));
    }
    if (field && item === null && !field.required && field.nullable !== false && !standard.nulls) return [];
    if (field) return checkValue(item, field, at, standard);
    if (!shape.complete && !standard.closed) return [];
    const known = fields.map((other) => other.name);
    return [fault("unknown_param", name, `${show(name)} is not a parameter.`, { keys: at, known })];
  });
  const lacks = (field: Param): boolean =>
    field.required === true &&
    field.in !== "path" &&
    !spellings(field).some((name) => Object.hasOwn(value, name));
  const missing = fields.filter(lacks).map((field) => {
    const at = [...keys, field.name];
    return fault("missing_required", at.join("."), `${at.join(".")} is required.`, { keys: at });
  });
  return [...given, ...missing];
}

export function checkValue(value: Json, given: Shape, keys: string[], standard: Standard): Fault[] {
  const shape = resolveShape(given, standard.contract);
  if (keys.length > MAX_DEPTH || (value === null && shape.nullable)) return [];
  if (shape.values?.some((allowed) => allowed === value)) return [];
  const name = keys.join(".") || "input";
  if (!hasType(value, shape.type)) {
    // GraphQL takes one item for a list of one, and a whole number for an ID.
    if (standard.contract.form === "graphql") {
      const item = shape.type === "array" && resolveShape(shape.items ?? {}, standard.contract);
      if (item) return item.type === "array" ? [] : checkValue(value, item, keys, standard);
      if (shape.type === "string" && !shape.values && Number.isInteger(value)) return [];
    }
    return [{ ...wrongType(name, value, shape), keys }];
  }
  if (Array.isArray(value)) {
    const item = shape.items ?? { values: shape.values };
    return value.flatMap((each, at) => checkValue(each, item, [...keys, String(at)], standard));
  }
  if (isObject(value)) return checkFields(value, shape, keys, standard);
  const wrong = shape.values !== undefined || (typeof value === "number" && !inRange(value, shape));
  return wrong ? [{ ...invalidValue(name, value, shape), keys }] : [];
}
