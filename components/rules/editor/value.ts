import { isObject, type Json } from "@/lib/calls/json.ts";
import { SanchoError } from "@/lib/errors.ts";

export type ValueKind = "text" | "number" | "true" | "false" | "null" | "list" | "object";

/** A JSON value while it is being typed: numbers are still text, and rows may be blank. */
export interface Value {
  kind: ValueKind;
  text: string;
  entries: Entry[];
}

/** An item of a list ignores its key. */
export interface Entry {
  key: string;
  value: Value;
}

export function toValue(json: Json): Value {
  const blank = { text: "", entries: [] };
  if (Array.isArray(json)) {
    return { ...blank, kind: "list", entries: json.map((item) => ({ key: "", value: toValue(item) })) };
  }
  if (isObject(json)) {
    const entries = Object.entries(json).map(([key, item]) => ({ key, value: toValue(item) }));
    return { ...blank, kind: "object", entries };
  }
  if (json === null || typeof json === "boolean") return { ...blank, kind: `${json}` };
  return { ...blank, kind: typeof json === "number" ? "number" : "text", text: String(json) };
}

export const BLANK_ENTRY: Entry = { key: "", value: toValue("") };

const isBlank = ({ key, value }: Entry): boolean => key === "" && value.kind === "text" && value.text === "";

/** Throws a sentence where what was typed is no value. */
export function fromValue({ kind, text, entries }: Value): Json {
  switch (kind) {
    case "text":
      return text;
    case "number":
      if (text.trim() === "" || !Number.isFinite(Number(text))) {
        throw new SanchoError("invalid", `"${text}" is not a number.`);
      }
      return Number(text);
    case "list":
      return entries.map((entry) => fromValue(entry.value));
    case "object": {
      const filled = entries.filter((entry) => !isBlank(entry));
      const twice = filled.find(({ key }, at) => filled.findIndex((other) => other.key === key) < at);
      if (twice) throw new SanchoError("invalid", `"${twice.key}" is there twice.`);
      return Object.fromEntries(filled.map(({ key, value }) => [key, fromValue(value)]));
    }
    default:
      return kind === "null" ? null : kind === "true";
  }
}
