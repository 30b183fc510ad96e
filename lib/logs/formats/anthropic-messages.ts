import type { JsonObject } from "../../calls/json.ts";
import { objectsOf, textOf } from "../values.ts";
import { toolResultOf } from "./claude-blocks.ts";
import { conversationFormat, type Turn } from "./conversation.ts";

function turnOf(message: JsonObject): Turn {
  const turn: Turn = { calls: [], results: [] };
  for (const block of objectsOf(message.content)) {
    if (block.type === "tool_use" || block.type === "mcp_tool_use") {
      const server = textOf(block.server_name);
      turn.calls.push({ id: textOf(block.id), server, name: textOf(block.name), input: block.input ?? {} });
    } else if (block.type === "tool_result" || block.type === "mcp_tool_result") {
      turn.results.push([textOf(block.tool_use_id), toolResultOf(block, null)]);
    }
  }
  return turn;
}

export const anthropicMessages = conversationFormat("anthropic-messages", turnOf);
