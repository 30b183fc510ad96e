import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { plainLines } from "../text.ts";

const MESSAGE_KEYS =
  /^(message|msg|errors?|(field|form)Errors|error_?message|error_description|details?|reason|text|content|issues|cause|result|output)$/i;
const MAX_DEPTH = 10;
const MAX_LINES = 300;
const MAX_ATTEMPTS = 20;

/** The end of the bracket that opens at `start`, or -1. */
function closing(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (quoted && character === "\\") at++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && (character === "{" || character === "[")) depth++;
    else if (!quoted && (character === "}" || character === "]") && --depth === 0) return at + 1;
  }
  return -1;
}

const pathText = (path: Json | undefined): string | undefined =>
  Array.isArray(path)
    ? path.map((key) => (isObject(key) ? key.key : key)).join(".")
    : typeof path === "string"
      ? path
      : undefined;

/** A validator's issue object, as the sentence that the same validator prints elsewhere. */
function issueSentence(issue: JsonObject): string | undefined {
  const message = issue.message ?? issue.msg ?? issue.defaultMessage ?? (issue.resource && issue.code);
  // A GraphQL error's path is one in the response.
  const path = issue.locations
    ? undefined
    : pathText(issue.instancePath ?? issue.dataPath ?? issue.loc ?? issue.path ?? issue.field ?? issue.param);
  if (typeof message !== "string" || path === undefined) return undefined;
  const params = isObject(issue.params) ? issue.params : {};
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  const choices = params.allowedValues ?? issue.options ?? issue.values;
  const at = path ? ` at ${path}` : "";
  if (typeof extra === "string") return `Unrecognized key: ${JSON.stringify(extra)}${at}`;
  // zod's messages can be replaced by a schema's author, but its codes cannot.
  if (issue.code === "invalid_type" && issue.received === "undefined") return `Required${at}`;
  if (issue.code === "invalid_type" && !/received/.test(message))
    return `Expected ${issue.expected}, received another type${at}`;
  if (Array.isArray(choices))
    return `Invalid option: expected one of ${choices.map((choice) => `"${choice}"`).join("|")}${at}`;
  if (/^too_(big|small)$/.test(String(issue.code)) && !/^too |must/i.test(message))
    return `Invalid value: expected ${message}${at}`;
  return `${message}${at}`;
}

function valueLines(value: Json, depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  if (typeof value === "string") return messageLines(value, depth + 1);
  if (Array.isArray(value)) return value.slice(0, 50).flatMap((item) => valueLines(item, depth + 1));
  if (!isObject(value)) return [];
  const sentence = issueSentence(value);
  if (sentence) return [sentence];
  const place =
    Array.isArray(value.locations) && isObject(value.locations[0]) ? value.locations[0] : undefined;
  if (place && typeof value.message === "string") return [`${value.message} [${place.line}:${place.column}]`];
  return Object.entries(value).flatMap(([key, item]) => {
    if (MESSAGE_KEYS.test(key) || (key === "data" && value.code !== undefined))
      return valueLines(item, depth + 1);
    // marshmallow and Rails list sentences under each field's name.
    const sentences = Array.isArray(item)
      ? item.filter((each) => typeof each === "string" && / |^Required$/.test(each))
      : [];
    return sentences.slice(0, 5).map((each) => `${each} at ${key}`);
  });
}

/** The sentences of an error, out of whatever JSON they were wrapped in. */
export function messageLines(text: string, depth = 0): string[] {
  const lines: string[] = [];
  let from = 0;
  let attempts = 0;
  for (const { index } of text.matchAll(/\{\s*"|\[\s*\{/g)) {
    if (index < from) continue;
    if (attempts++ >= MAX_ATTEMPTS) break;
    const end = closing(text, index);
    const value = end < 0 ? undefined : parseJson(text.slice(index, end));
    // Validators also quote the input, in the middle of a sentence.
    const inner =
      value === undefined || /['"=]/.test(text[index - 1] ?? "") ? [] : valueLines(value, depth + 1);
    if (inner.length === 0) continue;
    lines.push(...plainLines(text.slice(from, index)), ...inner);
    from = end;
  }
  return [...lines, ...plainLines(text.slice(from))].filter((line) => line.trim() !== "").slice(0, MAX_LINES);
}
