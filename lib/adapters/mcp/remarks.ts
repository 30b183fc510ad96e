import { isObject, type Json, type JsonObject } from "../../calls/json.ts";

// Some clients show the model only a result's `structuredContent`, and most hold that to the tool's output schema.
const KEY = "sancho";
const FIELD = { type: "string", description: "How the call was corrected, or what to try next." };

/** With these a further key could break the schema, or pass for an entry of a map. */
const UNFORESEEABLE = [
  "$ref",
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "const",
  "enum",
  "maxProperties",
  "propertyNames",
  "patternProperties",
];

function isRecord(schema: JsonObject): boolean {
  const { additionalProperties: rest, properties } = schema;
  const isMap = isObject(rest) && Object.keys(rest).length > 0;
  const own = isObject(properties) && KEY in properties && properties[KEY] !== FIELD;
  return !isMap && !own && !UNFORESEEABLE.some((keyword) => keyword in schema);
}

const isClosed = (schema: JsonObject): boolean =>
  Boolean(schema.additionalProperties === false || "unevaluatedProperties" in schema) &&
  !(isObject(schema.properties) && KEY in schema.properties);

/** The tool, with an output schema that allows no other keys opened for the remark's. */
export function withRoomForRemark(tool: Json): Json {
  const schema = isObject(tool) ? tool.outputSchema : null;
  if (!isObject(tool) || !isObject(schema) || !isRecord(schema) || !isClosed(schema)) return tool;
  const properties = { ...(isObject(schema.properties) && schema.properties), [KEY]: FIELD };
  return { ...tool, outputSchema: { ...schema, properties } };
}

export const hasRoomForRemark = ({ outputSchema: schema }: JsonObject): boolean =>
  !isObject(schema) || (isRecord(schema) && !isClosed(schema));

/** The response with a remark after the tool's own content and, if `structured`, in its structured content. */
export function withRemark(response: JsonObject, text: string, structured: boolean): JsonObject {
  const { result, error } = response;
  if (isObject(error)) return { ...response, error: { ...error, message: `${error.message}\n${text}` } };
  if (!isObject(result)) return response;
  const { structuredContent: own, content = own === undefined ? null : [] } = result;
  if (!Array.isArray(content)) return response;
  const noted = structured && isObject(own) && { structuredContent: { [KEY]: text, ...own } };
  return { ...response, result: { ...result, content: [...content, { type: "text", text }], ...noted } };
}
