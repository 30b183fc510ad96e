import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import type { Rule } from "../../runtime/rule.ts";
import { eachSource } from "../../runtime/sources.ts";
import { branches } from "./schema-paths.ts";

function fieldOf(holder: JsonObject, key: string): Json | undefined {
  if (key === "*") return holder.items;
  return isObject(holder.properties) && Object.hasOwn(holder.properties, key)
    ? holder.properties[key]
    : undefined;
}

/** The schemas of the objects or lists that hold the parameter at a dotted path, and its key in them. */
function locate(root: JsonObject, path: string): { holders: JsonObject[]; key: string } {
  const keys = path.split(".");
  const step = (holders: JsonObject[], key: string): JsonObject[] =>
    holders.flatMap((holder) => branches(fieldOf(holder, key), root));
  return { holders: keys.slice(0, -1).reduce(step, branches(root, root)), key: keys.at(-1) ?? "" };
}

function setField(holder: JsonObject, key: string, field: Json): void {
  if (key === "*") holder.items = field;
  else if (isObject(holder.properties)) holder.properties = { ...holder.properties, [key]: field };
}

function addField(root: JsonObject, path: string, field: JsonObject): void {
  const { holders, key } = locate(root, path);
  for (const holder of holders) if (fieldOf(holder, key) === undefined) setField(holder, key, field);
}

function makeOptional(root: JsonObject, path: string): void {
  const { holders, key } = locate(root, path);
  for (const holder of holders) {
    if (Array.isArray(holder.required)) holder.required = holder.required.filter((name) => name !== key);
  }
}

function alsoAccept(root: JsonObject, path: string, other: JsonObject): void {
  const { holders, key } = locate(root, path);
  for (const holder of holders) {
    const field = fieldOf(holder, key);
    if (!isObject(field)) continue;
    // A header's annotation is only valid directly on a property of one plain type.
    const { description, "x-mcp-header": _header, ...real } = field;
    setField(holder, key, { ...(description && { description }), anyOf: [real, other] });
  }
}

const anyCase = (word: string): string =>
  Array.from(word, (letter) => {
    const [lower, upper] = [letter.toLowerCase(), letter.toUpperCase()];
    return lower === upper ? letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&") : `(?:${lower}|${upper})`;
  }).join("");

function admit(root: JsonObject, rule: Rule): void {
  if (rule.type === "alias" && rule.of === "param") {
    addField(root, rule.from, { description: `Taken as ${rule.to}; prefer that.` });
    // A key that moves into an object brings that object about.
    if (!rule.from.includes(".")) makeOptional(root, rule.to.replace(/\..*/, ""));
    // The new name may be given alone, or as a whole path.
    makeOptional(root, rule.to.includes(".") ? rule.to : rule.from.replace(/[^.]*$/, () => rule.to));
  } else if (rule.type === "ignore") addField(root, rule.param, { description: "Ignored." });
  else if (rule.type === "default") makeOptional(root, rule.param);
  else if (rule.type === "normalize" || rule.type === "coerce") {
    const path = rule.path ? `${rule.param}.${rule.path}` : rule.param;
    const words = rule.type === "normalize" && !rule.list ? Object.keys(rule.values) : null;
    const other: JsonObject = words
      ? { type: "string", pattern: `^(?:${words.map(anyCase).join("|")})$` }
      : {};
    if (words) alsoAccept(root, `${path}.*`, other);
    alsoAccept(root, path, other);
  } else if (rule.type === "reshape" && typeof rule.from !== "string" && typeof rule.to !== "string") {
    for (const key of Object.keys(rule.from.input)) {
      alsoAccept(root, key, {});
      addField(root, key, {});
    }
    for (const key of Object.keys(rule.to.input)) makeOptional(root, key);
    if (rule.from.rest) root.additionalProperties = true;
    // The keys that it requires may all be inside the wrapper.
    if (rule.to.rest) root.required = [];
  }
}

/** The other name by which a rule lets a tool be called. */
function otherName(rule: Rule, name: Json | undefined): string | undefined {
  if (rule.type === "alias") return rule.of === "command" && rule.to === name ? rule.from : undefined;
  if (rule.type !== "reshape" || typeof rule.from === "string" || typeof rule.to === "string")
    return undefined;
  return rule.to.name === name ? (rule.from.name ?? rule.command) : undefined;
}

/** A server's tool list, widened so that a client which validates first lets through what these rules mend. */
export function widenTools(tools: Json[], rules: readonly Rule[]): Json[] {
  const applied = rules.filter((rule) => !rule.observe).flatMap(eachSource);
  const names = new Set(tools.map((tool) => (isObject(tool) ? tool.name : null)));
  return tools.flatMap((tool) => {
    if (!isObject(tool) || !isObject(tool.inputSchema)) return [tool];
    const schemaFor = (...called: (Json | undefined)[]): JsonObject => {
      const schema = structuredClone(tool.inputSchema) as JsonObject;
      for (const rule of applied) if (!rule.command || called.includes(rule.command)) admit(schema, rule);
      return schema;
    };
    const others = applied.flatMap((rule) => {
      const name = otherName(rule, tool.name);
      if (name === undefined || names.has(name)) return [];
      names.add(name);
      const description = `Taken as ${tool.name}; prefer that.`;
      return [{ ...tool, name, description, inputSchema: schemaFor(tool.name, name) }];
    });
    return [{ ...tool, inputSchema: schemaFor(tool.name) }, ...others];
  });
}
