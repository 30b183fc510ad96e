import type { JsonObject } from "../../calls/json.ts";
import { objectOf, objectsOf, textOf } from "../values.ts";
import { conversationFormat, type Turn } from "./conversation.ts";
import { chatTurn } from "./openai-chat.ts";

const KIND = /^(ai|tool|human|system)(?:message(?:chunk)?)?$/i;
const ROLES: Record<string, string> = { ai: "assistant", human: "user" };

/** A message that was dumped, stored or serialized, in the shape of OpenAI's chat; null for anything else. */
export function langChainMessage(record: JsonObject): JsonObject | null {
  const type = Array.isArray(record.id) && "lc" in record ? record.id.at(-1) : record.type;
  const kind = KIND.exec(textOf(type) ?? "")?.[1]?.toLowerCase();
  const fields = objectOf(record.kwargs ?? record.data ?? record);
  if (!kind || !("content" in fields)) return null;
  const about = objectOf(fields.response_metadata);
  return {
    ...fields,
    type: kind,
    role: ROLES[kind] ?? kind,
    // Arguments that are no JSON are kept apart, and are mistakes to record.
    tool_calls: [...objectsOf(fields.tool_calls), ...objectsOf(fields.invalid_tool_calls)],
    invalid_tool_calls: null,
    model: about.model_name ?? about.model ?? null,
    usage: fields.usage_metadata ?? null,
  };
}

/** LangGraph keeps a thread's messages in its state. */
function usual(record: JsonObject): JsonObject {
  const state = objectOf(record.values ?? record.channel_values ?? record);
  const messages = objectsOf(state.messages).map((message) => langChainMessage(message) ?? message);
  return messages.length > 0 ? { ...record, messages } : (langChainMessage(record) ?? record);
}

/** A call that could not be parsed never runs, so its error is all the result that it may get. */
function turnOf(message: JsonObject): Turn {
  const { calls, results } = chatTurn(message);
  const refused = objectsOf(message.tool_calls).flatMap(({ id, error }): Turn["results"] =>
    typeof error === "string" && textOf(id) ? [[textOf(id), { status: "failed", output: error }]] : [],
  );
  return { calls, results: [...results, ...refused] };
}

export const langChain = conversationFormat("langchain", turnOf, {
  usual,
  shows: (message) => message.type === "ai" && objectsOf(message.tool_calls).length > 0,
});
