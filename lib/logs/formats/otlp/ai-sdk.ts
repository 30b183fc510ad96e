import { argumentsOf, objectsOf } from "../../values.ts";
import { aiSdkTurn } from "../ai-sdk.ts";
import type { Span } from "./shapes.ts";

/**
 * The AI SDK writes no span for a call that it refuses, for a wrong name or input. The error is found at the end
 * of the next prompt, and is given here as the span that is missing.
 */
export function refusedSpans(span: Span): Span[] {
  const prompt = span.attributes["ai.prompt.messages"];
  if (typeof prompt !== "string" || !prompt.includes('"error-')) return [];
  const [asked, answered] = objectsOf(argumentsOf(prompt)).slice(-2).map(aiSdkTurn);
  return (answered?.results ?? []).flatMap(([id, { status, output }]) => {
    const call = asked?.calls.find((each) => each.id === id);
    if (!call || status !== "failed") return [];
    const attributes = {
      "ai.toolCall.id": id,
      "ai.toolCall.name": call.name,
      "ai.toolCall.args": JSON.stringify(call.input),
    };
    return { ...span, id: null, end: null, attributes, fields: { status: { code: 2, message: output } } };
  });
}
