import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import type { JsonCall } from "../../runtime/decision.ts";
import { trimValue } from "../../runtime/trim.ts";
import { parseExact, stringifyLike } from "../numbers.ts";
import type { Ruling } from "../ruling.ts";
import { refusal, resultResponse } from "./messages.ts";
import { mayOmit } from "./schema-paths.ts";

/** A tool of Sancho's own, since calling the real one again could repeat what it did. */
export const WHOLE_RESULT = {
  name: "sancho_whole_result",
  description:
    "Returns a result whole, after a note has said that fields were trimmed from it. Runs nothing again.",
  inputSchema: {
    type: "object",
    properties: { id: { type: "string", description: "The id that the note gave" } },
    required: ["id"],
  },
  annotations: { readOnlyHint: true },
};

const MAX_KEPT = 20_000_000;

// For the whole process, since a server may be new for each request. An id cannot be guessed.
const kept = new Map<string, { content: Json[]; size: number }>();
let keptSize = 0;

/** Keeps a result's content for `WHOLE_RESULT`, and gives its id. The oldest make room. */
function keepWhole({ content, structuredContent }: JsonObject): string {
  const parts = Array.isArray(content) ? content : [];
  const text = JSON.stringify(structuredContent);
  const isRepeated = parts.some(
    (part) => isObject(part) && JSON.stringify(parseJson(String(part.text))) === text,
  );
  const structured = structuredContent && !isRepeated ? [{ type: "text", text }] : [];
  const whole = [...parts, ...structured];
  const [id, size] = [crypto.randomUUID().replaceAll("-", "").slice(0, 20), JSON.stringify(whole).length];
  for (const [old, result] of kept) {
    if (keptSize + size <= MAX_KEPT) break;
    keptSize -= result.size;
    kept.delete(old);
  }
  kept.set(id, { content: whole, size });
  keptSize += size;
  return id;
}

export function wholeResult(request: JsonObject, input: Json): JsonObject {
  const content = isObject(input) && typeof input.id === "string" && kept.get(input.id)?.content;
  return content
    ? resultResponse(request, { content })
    : refusal(
        request,
        "sancho: no result is kept under that id. If the call is safe to repeat, repeat it for a new id.",
      );
}

/**
 * A result without these fields, in its structured content and in each text that is JSON; null where it had none.
 * `tool` is its entry in the server's list, without which nothing shows what structured content must hold.
 */
function trimResult(
  result: JsonObject,
  paths: readonly string[],
  tool: JsonObject | undefined,
): { result: JsonObject; dropped: string[] } | null {
  const { content, structuredContent: structured } = result;
  if (result.isError || (structured !== undefined && !tool)) return null;
  const schema = tool?.outputSchema;
  const allowed = paths.filter((path) => !isObject(schema) || mayOmit(schema, path));
  const dropped = new Set<string>();
  const trimmed = (value: Json): Json => {
    const after = trimValue(value, allowed);
    for (const path of after.dropped) dropped.add(path);
    return after.value;
  };
  const trimmedPart = (part: Json): Json => {
    const text = isObject(part) && part.type === "text" && typeof part.text === "string" ? part.text : "";
    const before = /^\s*[{[]/.test(text) ? (parseExact(text) ?? null) : null;
    const after = trimmed(before);
    return after === before || !isObject(part) ? part : { ...part, text: stringifyLike(text, after) };
  };
  const next = {
    ...result,
    ...(Array.isArray(content) && { content: content.map(trimmedPart) }),
    ...(structured !== undefined && { structuredContent: trimmed(structured) }),
  };
  return dropped.size > 0 ? { result: next, dropped: [...dropped] } : null;
}

/** The response as the call's `trim` rules leave it, and what to tell the caller; null where they drop nothing. */
export function trimResponse(
  response: JsonObject,
  ruling: Ruling<JsonCall>,
  tool: JsonObject | undefined,
): { response: JsonObject; note: string } | null {
  const { result } = response;
  const trimmed = isObject(result) ? ruling.trim((paths) => trimResult(result, paths, tool)) : null;
  if (!trimmed || !isObject(result)) return null;
  const way = `For all of it, call ${WHOLE_RESULT.name} with {"id":"${keepWhole(result)}"}.`;
  return {
    response: { ...response, result: trimmed.result },
    note: `sancho: trimmed ${trimmed.dropped.join(", ")} from this result. ${way}`,
  };
}
