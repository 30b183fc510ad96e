import { isObject, type Json } from "../../calls/json.ts";

/** A value that cannot travel in a header as it is goes in base64, between the protocol's markers. */
function headerValue(text: string): string {
  const plain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith("=?base64?");
  return plain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/** The `Mcp-Param-*` headers that a tool's schema asks for. They must match the arguments as rewritten. */
export function paramHeaders(schema: Json | undefined, value: Json | undefined): [string, string][] {
  if (!isObject(schema) || value === undefined || value === null) return [];
  const name = schema["x-mcp-header"];
  if (typeof value !== "object") {
    return typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)
      ? [[`mcp-param-${name}`, headerValue(String(value))]]
      : [];
  }
  if (!isObject(value) || !isObject(schema.properties)) return [];
  return Object.entries(schema.properties).flatMap(([key, field]) => paramHeaders(field, value[key]));
}
