import { isObject, type JsonObject } from "../../calls/json.ts";
import { argumentsOf, objectOf, objectsOf, textOf } from "../values.ts";
import { type Called, conversationFormat, type Turn } from "./conversation.ts";
import { failedIf, unmarkedResult } from "./unmarked.ts";

export function chatTurn(message: JsonObject): Turn {
  if ((message.role === "tool" || message.role === "function") && message.requestor !== "user") {
    const result = unmarkedResult(message.content);
    const failed = message.error === true || message.is_error === true || message.status === "error";
    const id = textOf(message.tool_call_id ?? message.id ?? message.name);
    return { calls: [], results: [[id, failedIf(failed, result)]] };
  }
  // A simulated user can call tools too.
  return { calls: message.role === "assistant" ? chatCalls(message) : [], results: [] };
}

export function chatCalls(message: JsonObject): Called[] {
  const legacy = isObject(message.function_call) ? [message.function_call] : [];
  return [...objectsOf(message.tool_calls), ...legacy].map((call) => {
    const fields = objectOf(call.function ?? call.custom ?? call);
    const id = textOf(call.id ?? fields.name);
    const input = fields.input ?? argumentsOf(fields.arguments ?? fields.args);
    // OpenAI has given one `call_` id to different calls.
    return { id, name: textOf(fields.name), input, idMayRepeat: id?.startsWith("call_") };
  });
}

export const openaiChat = conversationFormat("openai-chat", chatTurn);
