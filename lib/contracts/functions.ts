import { isObject, type Json, type JsonObject } from "../calls/json.ts";
import { objectOf } from "../logs/values.ts";
import type { CommandContract, Contract } from "../runtime/contract.ts";
import { combineFragments } from "./combine.ts";
import { summaryOf } from "./help/lines.ts";
import { SchemaReader } from "./json-schema.ts";

const SCHEMA_KEYS = ["inputSchema", "input_schema", "parameters", "parametersJsonSchema"];
const WRAPPERS = [
  "result",
  "tools",
  "functions",
  "function",
  "functionDeclarations",
  "function_declarations",
];
const MAX_WRAPPING = 6;

function marks(annotations: JsonObject): Partial<CommandContract> {
  const { readOnlyHint, destructiveHint, idempotentHint } = annotations;
  if (readOnlyHint === true) return { effect: "harmless", safeToRepeat: true };
  return {
    ...(typeof destructiveHint === "boolean" && { effect: destructiveHint ? "destructive" : "harmless" }),
    ...(idempotentHint === true && { safeToRepeat: true }),
  };
}

export function operationContract(name: string, operation: JsonObject): Contract {
  const schema = SCHEMA_KEYS.map((key) => operation[key]).find(isObject) ?? {};
  const reader = new SchemaReader(schema, `${name}.`);
  const { fields, complete } = reader.read(schema);
  const summary = summaryOf(operation.description);
  const command = {
    path: name,
    summary,
    params: fields,
    complete,
    ...marks(objectOf(operation.annotations)),
  };
  return { form: "json", commands: [command], types: reader.types };
}

function operations(value: Json | undefined, depth: number): Contract[] {
  if (depth > MAX_WRAPPING) return [];
  if (Array.isArray(value)) return value.flatMap((item) => operations(item, depth + 1));
  if (!isObject(value)) return [];
  const described = SCHEMA_KEYS.some((key) => isObject(value[key])) || (depth > 1 && "description" in value);
  if (typeof value.name === "string" && value.name && described)
    return [operationContract(value.name, value)];
  return WRAPPERS.flatMap((key) => operations(value[key], depth + 1));
}

/** MCP `tools/list` pages and function lists; null when the documents hold none. */
export function readFunctions(documents: readonly Json[]): Contract | null {
  const found = operations([...documents], 0);
  if (found.length === 0) return null;
  const lists = documents.flat().map((page) => objectOf(objectOf(page).result ?? page));
  // A last page looks like a whole list, so only a list given with no cursor in sight, or with its end, counts.
  const whole = lists.some((page) => Array.isArray(page.tools) && !page.nextCursor);
  const root: Contract = { form: "json", commands: whole ? [{ path: "", subcommandsComplete: true }] : [] };
  return combineFragments([root, ...found]);
}
