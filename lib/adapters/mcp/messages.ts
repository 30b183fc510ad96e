import { isObject, type Json, type JsonObject } from "../../calls/json.ts";

export type RequestId = string | number;

export const idOf = ({ id }: JsonObject): RequestId | null =>
  typeof id === "string" || typeof id === "number" ? id : null;

export const paramsOf = (message: JsonObject): JsonObject => (isObject(message.params) ? message.params : {});

/** From revision 2026-07-28 on there is no handshake, and each request names its revision. */
export function isStateless(request: JsonObject): boolean {
  const meta = paramsOf(request)._meta;
  return isObject(meta) && typeof meta["io.modelcontextprotocol/protocolVersion"] === "string";
}

export const errorResponse = (id: RequestId, message: string): JsonObject => ({
  jsonrpc: "2.0",
  id,
  error: { code: -32603, message },
});

export function resultResponse(request: JsonObject, result: JsonObject): JsonObject {
  return {
    jsonrpc: "2.0",
    id: idOf(request),
    result: { ...result, ...(isStateless(request) && { resultType: "complete" }) },
  };
}

/** A result, not a protocol error: clients show results to the model. */
export const refusal = (request: JsonObject, text: string): JsonObject =>
  resultResponse(request, { content: [{ type: "text", text }], isError: true });

/** The error text of a response to a tool call, or null if the call worked. */
export function failureOf({ result, error }: JsonObject): string | null {
  if (isObject(error)) return String(error.message);
  if (!isObject(result) || result.isError !== true) return null;
  return textsOf(result).join("\n");
}

export function textsOf(result: Json | undefined): string[] {
  const content: Json[] = isObject(result) && Array.isArray(result.content) ? result.content : [];
  // Not `flatMap`, which would cost a proxied call as much as parsing it.
  return content.map((part) => isObject(part) && part.text).filter((text) => typeof text === "string");
}
