import type { JsonObject } from "../../calls/json.ts";
import { textOf } from "../values.ts";
import { conversationFormat, type Turn } from "./conversation.ts";
import { isCallItem, isOutputItem, itemCall, markedResult } from "./responses-items.ts";
import { failedIf, unmarkedResult } from "./unmarked.ts";

function turnOf(item: JsonObject): Turn {
  if (item.type === "mcp_call") {
    const call = itemCall(item);
    const result = unmarkedResult(item.error ?? item.output);
    return { calls: [call], results: [[call.id, failedIf(item.error, result)]] };
  }
  return {
    calls: isCallItem(item) ? [itemCall(item)] : [],
    results: isOutputItem(item)
      ? [[textOf(item.call_id), markedResult(item) ?? unmarkedResult(item.output)]]
      : [],
  };
}

export const openaiResponses = conversationFormat("openai-responses", turnOf);
