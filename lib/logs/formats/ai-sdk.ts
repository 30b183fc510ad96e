import type { Json, JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import { argumentsOf, contentText, objectOf, objectsOf, textOf } from "../values.ts";
import { conversationFormat, type Turn } from "./conversation.ts";
import { failedIf, unmarkedResult } from "./unmarked.ts";

const failure = (error: Json | undefined): Result => ({ ...unmarkedResult(error), status: "failed" });
const DENIED: Result = { status: "cancelled", output: "" };

/** From version 5 an output says what it is; before, it is a bare `result`. */
function resultOf(part: JsonObject): Result {
  const { type, value } = objectOf(part.output);
  if (type === "execution-denied") return DENIED;
  if (part.type === "tool-error") return failure(contentText(part.error));
  const isTyped = value !== undefined && /^(?:(?:error-)?(?:text|json)|content)$/.test(textOf(type) ?? "");
  const output = isTyped ? value : (part.output ?? part.result);
  return failedIf(
    part.isError === true || (isTyped && `${type}`.startsWith("error")),
    unmarkedResult(output),
  );
}

/** A part of a UI message holds a call and its result together. */
function shownResult({ state, errorText, output, result }: JsonObject): Result | null {
  if (state === "output-error") return failure(errorText);
  if (state === "output-denied") return DENIED;
  return state === "output-available" || state === "result" ? unmarkedResult(output ?? result) : null;
}

export function aiSdkTurn(message: JsonObject): Turn {
  const turn: Turn = { calls: [], results: [] };
  let startsReply = false;
  for (const each of objectsOf(message.parts ?? message.toolInvocations ?? message.content)) {
    const part = objectOf(each.toolInvocation ?? each);
    const id = textOf(part.toolCallId);
    const type = textOf(part.type) ?? "";
    startsReply ||= type === "step-start";
    if (id === null) continue;
    if (type === "tool-call" || "state" in part) {
      const name = textOf(part.toolName) ?? type.replace(/^tool-/, "");
      turn.calls.push({
        id,
        name,
        input: argumentsOf(part.input ?? part.rawInput ?? part.args),
        startsReply,
      });
      startsReply = false;
    }
    const isResult = !("state" in part) && (type === "tool-result" || type === "tool-error");
    const result = isResult ? resultOf(part) : shownResult(part);
    if (result) turn.results.push([id, result]);
  }
  return turn;
}

export const aiSdk = conversationFormat("ai-sdk", aiSdkTurn);
