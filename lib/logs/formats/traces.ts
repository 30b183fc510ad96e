import type { Json, JsonObject } from "../../calls/json.ts";
import type { Format, Reader } from "../format.ts";
import type { Ledger } from "../ledger.ts";
import { argumentsOf, contentText, objectOf, objectsOf } from "../values.ts";
import { aiSdk } from "./ai-sdk.ts";
import { anthropicMessages } from "./anthropic-messages.ts";
import { langChain, langChainMessage } from "./langchain.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import { SpanReader } from "./otlp/spans.ts";

type Detail = "id" | "trace" | "session" | "name" | "callId" | "model" | "start" | "end" | "input" | "output";

/** One step of a tracing service's export. */
export interface Step extends Partial<Record<Detail, Json>> {
  kind: "tool" | "model" | "other";
  /** Its text, if the step failed. */
  error: string | null;
}

const PROMPT_FORMATS = [langChain, anthropicMessages, openaiChat, openaiResponses, aiSdk];
const HELD_PROMPTS = 1000;

function spanOf(step: Step): JsonObject {
  const { id = null, trace = id, name = null, start = null, end = null, input = null, error } = step;
  const attributes: JsonObject = { "session.id": step.session ?? null, "llm.model_name": step.model ?? null };
  const span = { trace_id: trace, span_id: id, name, start_time: start, end_time: end, attributes };
  if (step.kind !== "tool") return span;
  const message = langChainMessage(objectOf(argumentsOf(step.output)));
  attributes["openinference.span.kind"] = "TOOL";
  attributes["tool.id"] = step.callId ?? message?.tool_call_id ?? null;
  attributes["input.value"] = input;
  attributes["output.value"] = contentText(message ? message.content : step.output);
  return { ...span, status: { code: error !== null || message?.status === "error" ? 2 : 1, message: error } };
}

function promptOf({ input, trace = null, model = null }: Step): JsonObject {
  const given = argumentsOf(input);
  return { id: trace, model, messages: objectsOf([objectOf(given).messages ?? given].flat(2)) };
}

/** Tool steps are the calls. Where an application traces only its model, the prompts hold them. */
function openTraces(ledger: Ledger, stepsOf: (record: JsonObject) => Step[]): Reader {
  const spans = new SpanReader(ledger);
  let source: "tools" | "prompts" | null = null;
  const prompts: JsonObject[] = [];

  function readPrompts(): void {
    for (const prompt of source === "tools" ? [] : prompts) {
      const format = PROMPT_FORMATS.find((each) => each.detect(prompt));
      format?.open(ledger).read(prompt);
      if (format) source = "prompts";
    }
    prompts.length = 0;
  }

  return {
    read(record: JsonObject): void {
      for (const step of stepsOf(record)) {
        if (step.kind === "tool") source ??= "tools";
        if (source !== "prompts") spans.read(spanOf(step));
        if (source !== "tools" && step.kind === "model") prompts.push(promptOf(step));
      }
      if (prompts.length > HELD_PROMPTS) readPrompts();
    },
    end(): void {
      readPrompts();
      spans.end();
    },
  };
}

export const traceFormat = (name: string, stepsOf: (record: JsonObject) => Step[]): Format => ({
  name,
  detect: (record) => stepsOf(record).length > 0,
  repeatsCalls: true,
  open: (ledger) => openTraces(ledger, stepsOf),
});
