import type { JsonObject } from "../../calls/json.ts";
import type { Format } from "../format.ts";
import { contentText, objectsOf, textOf } from "../values.ts";
import { type Called, conversationFormat, type Turn } from "./conversation.ts";
import { chatCalls } from "./openai-chat.ts";
import { unmarkedResult } from "./unmarked.ts";

/** What the stock templates put around a command's output. */
const TEMPLATE = /^OBSERVATION:\n|\n\(Open file: .*\)\n\(Current directory: .*\)\nbash-\$\s*$/gi;

/** An action is a shell line, but for the editor's commands, whose further lines are a file's text. */
function actionCall(action: string): Called {
  const editor = /\nend_of_(\w{1,40})$/.exec(action)?.[1];
  return { id: null, name: editor ?? "bash", input: editor ? { action } : { command: action } };
}

function turnOf(message: JsonObject, asked: readonly Called[]): Turn {
  if (message.role === "assistant") {
    const calls = chatCalls(message);
    const action = textOf(message.action)?.trim();
    return { calls: calls.length === 0 && action ? [actionCall(action)] : calls, results: [] };
  }
  // No exit code is recorded.
  const result = unmarkedResult(contentText(message.content).replace(TEMPLATE, ""));
  return { calls: [], results: asked.map(({ id }) => [id, result]) };
}

/** `history` has the calls as the model wrote them; `trajectory` has them as they ran, and may be all there is. */
function messagesOf({ history, trajectory }: JsonObject): JsonObject[] {
  const own = objectsOf(history).filter((message) => message.is_demo !== true);
  if (own.some((message) => message.action || message.tool_calls)) return own;
  return objectsOf(trajectory).flatMap(({ action = null, observation = null }): JsonObject[] => [
    { role: "assistant", action },
    { role: "user", content: observation },
  ]);
}

export const sweAgent: Format = {
  ...conversationFormat("swe-agent", turnOf, {
    harness: "swe-agent",
    usual: (record) => ({ ...record, messages: messagesOf(record) }),
  }),
  detect: (record) =>
    objectsOf(record.trajectory).some((step) => typeof step.action === "string" && "observation" in step),
};
