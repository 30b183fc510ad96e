import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession, globalCallKey, localCallKey } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

type Called = Pick<Draft, "id" | "server" | "name" | "input"> & { idMayRepeat?: boolean };

/** What one message or item of a model's API holds. */
export interface Turn {
  calls: Called[];
  results: [id: string | null, result: Result][];
}

const HARNESS = "agent";
const WRAPPERS = ["responses_create_params", "request", "body", "response"];
const LISTS = ["messages", "traj", "trajectory", "conversation", "history", "input", "output", "items"];

const isMessage = (item: JsonObject): boolean => typeof item.role === "string" || "call_id" in item;
const partsOf = (record: JsonObject): JsonObject[] => [
  record,
  ...WRAPPERS.map((name) => objectOf(record[name])),
];

/** The messages of a record, wherever its framework put them; the request's come before the response's. */
function messagesOf(record: JsonObject): JsonObject[] {
  return partsOf(record).flatMap((part) => [
    ...(LISTS.map((name) => objectsOf(part[name])).find((list) => list.some(isMessage)) ?? []),
    ...objectsOf(part.choices)
      .slice(0, 1)
      .map((choice) => objectOf(choice.message)),
    ...(part !== record && isMessage(part) ? [part] : []),
  ]);
}

function conversationsOf(record: JsonObject): JsonObject[] {
  const inner = objectsOf(record.simulations ?? record.conversations ?? record.sessions);
  return inner.length > 0 ? inner : [record];
}

/** Reads one conversation's messages in order. */
function follow(
  ledger: Ledger,
  turnOf: (message: JsonObject) => Turn,
  record: JsonObject,
  model: string | null,
): Reader {
  const label = textOf(
    record.session_id ?? record.conversation_id ?? record.id ?? record.task_id ?? record.instance_id,
  );
  const opening: Json[] = [model, record.trial ?? null];
  const globalKeys = new Set<string>();
  let session: string | null = null;
  let position = 0;
  let batch: string | null = null;
  ledger.forgetIds();

  function sessionFor(first: Called): string {
    // With a provider's id in it, the same opening is the same conversation, logged again as it grew.
    const name = globalCallKey(first.id ?? "") ? [opening, first] : ledger.repeatKey([label, opening, first]);
    return label && globalCallKey(label) ? label : derivedSession(name, label);
  }

  function keyFor(call: Called): string {
    const key = call.idMayRepeat ? null : globalCallKey(call.id ?? "");
    if (key === null || globalKeys.has(key)) return localCallKey([session, position, call.name, call.input]);
    globalKeys.add(key);
    return key;
  }

  return {
    read(message: JsonObject): void {
      const { calls, results } = turnOf(message);
      const time = timeOf(message.timestamp);
      if (session === null && opening.length < 10) opening.push(message.content ?? null);
      if (results.length > 0 || message.role) batch = null;
      for (const call of calls) {
        session ??= sessionFor(call);
        const key = keyFor(call);
        batch ??= key;
        position++;
        ledger.call({
          ...call,
          key,
          session,
          batch,
          time,
          harness: HARNESS,
          model: textOf(message.model) ?? model,
        });
      }
      const usage = objectOf(message.usage);
      ledger.tokens(batch, numberOf(usage.completion_tokens ?? usage.output_tokens));
      for (const [id, result] of results) ledger.result(id, { ...result, time }, false);
    },
  };
}

/** A format whose records are whole conversations, or the bare messages of one. */
export function conversationFormat(name: string, turnOf: (message: JsonObject) => Turn): Format {
  const hasCall = (message: JsonObject): boolean => turnOf(message).calls.length > 0;
  return {
    name,
    detect: (record) =>
      hasCall(record) || conversationsOf(record).some((each) => messagesOf(each).some(hasCall)),
    open(ledger: Ledger): Reader {
      let bare: Reader | null = null;
      return {
        read(record: JsonObject): void {
          const runModel = textOf(objectOf(objectOf(record.info).agent_info).llm);
          for (const conversation of conversationsOf(record)) {
            const messages = messagesOf(conversation);
            const parts = partsOf(conversation);
            const model = textOf(parts.findLast((part) => textOf(part.model))?.model) ?? runModel;
            for (const tool of parts.flatMap((part) => objectsOf(part.tools))) ledger.schema(HARNESS, tool);
            if (messages.length === 0) bare ??= follow(ledger, turnOf, {}, null);
            const reader = messages.length > 0 ? follow(ledger, turnOf, conversation, model) : bare;
            const single = isObject(conversation.message) ? conversation.message : conversation;
            for (const message of messages.length > 0 ? messages : [single]) reader?.read(message);
          }
        },
        end(): void {
          bare = null;
        },
      };
    },
  };
}
