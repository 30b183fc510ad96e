import { isObject, type JsonObject } from "../../calls/json.ts";
import { contentText, objectOf, objectsOf, textOf } from "../values.ts";
import { conversationFormat, type Turn } from "./conversation.ts";
import { failedIf, unmarkedResult } from "./unmarked.ts";

function turnOf(message: JsonObject): Turn {
  const turn: Turn = { calls: [], results: [] };
  for (const { toolUse: call, toolResult: answer } of objectsOf(message.content)) {
    if (isObject(call))
      turn.calls.push({ id: textOf(call.toolUseId), name: textOf(call.name), input: call.input ?? {} });
    if (!isObject(answer)) continue;
    const texts = objectsOf(answer.content).map((block) => contentText(block.text ?? block.json));
    // Only some models take a status, so a result without one goes by convention.
    const result = unmarkedResult(texts.join("\n"));
    turn.results.push([textOf(answer.toolUseId), failedIf(answer.status === "error", result)]);
  }
  return turn;
}

/** A request, with or without its response, or an entry of the model invocation log. */
function usual(record: JsonObject): JsonObject {
  const request = objectOf(objectOf(record.input).inputBodyJson ?? record.request ?? record);
  const response = objectOf(objectOf(record.output).outputBodyJson ?? record.response ?? record);
  const { message } = objectOf(response.output);
  const messages = objectsOf([...objectsOf(request.messages), message ?? null]);
  const tools = objectsOf(objectOf(request.toolConfig).tools)
    .map((tool) => objectOf(tool.toolSpec))
    .map((spec) => ({ ...spec, inputSchema: objectOf(spec.inputSchema).json ?? null }));
  return messages.length === 0
    ? record
    : { messages, tools, model: record.modelId ?? request.modelId ?? null };
}

export const bedrockConverse = conversationFormat("bedrock-converse", turnOf, { usual });
