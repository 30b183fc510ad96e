import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import type { Format } from "../format.ts";
import { objectOf, objectsOf, textOf } from "../values.ts";
import { type Called, conversationFormat, type Turn } from "./conversation.ts";
import { unmarkedResult } from "./unmarked.ts";

/** Python's SDK writes the names in snake case. Ids are optional: without them, responses follow their calls' order. */
function turnOf(message: JsonObject, asked: readonly Called[]): Turn {
  const turn: Turn = { calls: [], results: [] };
  const waiting = [...asked];
  for (const part of objectsOf(message.parts)) {
    const call = part.functionCall ?? part.function_call;
    const answer = part.functionResponse ?? part.function_response;
    if (isObject(call))
      turn.calls.push({ id: textOf(call.id), name: textOf(call.name), input: call.args ?? {} });
    if (!isObject(answer)) continue;
    const byId = waiting.findIndex(({ id }) => id === answer.id);
    const at = byId >= 0 ? byId : waiting.findIndex(({ name }) => name === answer.name);
    const id = at < 0 ? textOf(answer.id) : (waiting.splice(at, 1)[0]?.id ?? null);
    turn.results.push([id, unmarkedResult(answer.response)]);
  }
  return turn;
}

/** The API's own schemas spell their types in capitals. */
function toolOf(declared: JsonObject): JsonObject {
  const schema = declared.parametersJsonSchema ?? declared.parameters_json_schema ?? declared.parameters;
  const plain = (key: string, value: Json): Json | undefined =>
    key === "type" && typeof value === "string" ? value.toLowerCase() : (value ?? undefined);
  return { ...declared, parameters: JSON.parse(JSON.stringify(schema ?? {}, plain)) };
}

function usual(record: JsonObject): JsonObject {
  const request = objectOf(record.request ?? record);
  const response = objectOf(record.response ?? record);
  const reply = objectsOf(response.candidates)[0]?.content ?? null;
  const messages = objectsOf([...objectsOf(request.contents ?? request.history ?? request.messages), reply]);
  const tools = objectsOf(request.tools ?? objectOf(request.config).tools)
    .flatMap((tool) => objectsOf(tool.functionDeclarations ?? tool.function_declarations))
    .map(toolOf);
  return messages.length === 0
    ? record
    : { messages, tools, model: request.model ?? response.modelVersion ?? null };
}

/** Such a chat lies beside the session that holds the same calls, and nothing would match them. */
const isSavedChat = (record: JsonObject): boolean =>
  /^(?:<session_context>)?\s*This is the Gemini CLI\./.test(
    textOf(objectsOf((objectsOf(record.history)[0] ?? record).parts)[0]?.text) ?? "",
  );

const format = conversationFormat("gemini-api", turnOf, { usual });

export const geminiApi: Format = {
  ...format,
  detect: (record) => isSavedChat(record) || format.detect(record),
  open(ledger) {
    const reader = format.open(ledger);
    let isSaved = false;
    return {
      ...reader,
      read(record: JsonObject): void {
        if (isSaved) ledger.coverage.understood();
        else if (isSavedChat(record)) {
          isSaved = true;
          throw new SanchoError(
            "invalid",
            "This is a chat that Gemini CLI saved. Import its session, under chats/.",
          );
        } else reader.read(record);
      },
    };
  },
};
