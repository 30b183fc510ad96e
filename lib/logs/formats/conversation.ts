import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession, globalCallKey, localCallKey } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";
import { conversationsOf, messagesOf, partsOf } from "./messages.ts";

export type Called = Pick<Draft, "id" | "server" | "name" | "input"> & {
  idMayRepeat?: boolean;
  /** The model wrote it after seeing the results of the message's earlier calls. */
  startsReply?: boolean;
};

/** What one message or item of a model's API holds. */
export interface Turn {
  calls: Called[];
  results: [id: string | null, result: Result][];
  /** Whether what looks like a call in it was left out on purpose. */
  isTalk?: boolean;
}

/** `asked` are the calls of the message before, for results that name no call. */
type TurnOf = (message: JsonObject, asked: readonly Called[]) => Turn;

/** Where a format departs from the usual. */
interface Dialect {
  harness: string;
  /** Whether a message shows the format. By default one that holds a call does. */
  shows(message: JsonObject): boolean;
  /** A record in the usual shape: its `messages`, `tools` and `model`, or one bare message. */
  usual(record: JsonObject): JsonObject;
}

/** Reads one conversation's messages in order. */
function follow(
  ledger: Ledger,
  turnOf: TurnOf,
  harness: string,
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
  let asked: Called[] = [];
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
      const { calls, results, isTalk } = turnOf(message, asked);
      // A simulated user's calls are not the agent's.
      if (
        calls.length + results.length === 0 &&
        !isTalk &&
        message.requestor !== "user" &&
        message.role !== "user"
      )
        ledger.coverage.passOver(message);
      ledger.coverage.understood();
      asked = [];
      const time = timeOf(message.timestamp ?? message.ts ?? message.createdAt);
      if (session === null && opening.length < 10)
        opening.push(message.content ?? (message.role === "user" ? message.parts : null) ?? null);
      if (results.length > 0 || message.role) batch = null;
      for (const call of calls) {
        session ??= sessionFor(call);
        const key = keyFor(call);
        if (batch === null || call.startsReply)
          batch = globalKeys.has(key) ? key : localCallKey([session, position]);
        position++;
        const id = call.id ?? String(position);
        asked.push({ ...call, id });
        ledger.call({
          ...call,
          id,
          key,
          session,
          batch,
          time,
          harness,
          model: textOf(message.model ?? objectOf(message.modelInfo).id) ?? model,
        });
      }
      const usage = objectOf(message.usage);
      ledger.tokens(batch, numberOf(usage.completion_tokens ?? usage.output_tokens));
      for (const [id, result] of results) ledger.result(id, { ...result, time }, false);
    },
  };
}

/** A format whose records are whole conversations, or the bare messages of one. */
export function conversationFormat(name: string, turnOf: TurnOf, own: Partial<Dialect> = {}): Format {
  const holdsCall = (message: JsonObject): boolean => turnOf(message, []).calls.length > 0;
  const { harness = "agent", shows = holdsCall, usual = (record: JsonObject) => record } = own;
  return {
    name,
    detect: (record) =>
      conversationsOf(record)
        .map(usual)
        .some((each) => shows(each) || messagesOf(each).some(shows)),
    open(ledger: Ledger): Reader {
      let bare: Reader | null = null;
      return {
        read(record: JsonObject): void {
          const runModel = textOf(objectOf(objectOf(record.info).agent_info).llm);
          for (const conversation of conversationsOf(record).map(usual)) {
            const messages = messagesOf(conversation);
            const parts = partsOf(conversation);
            const model = textOf(parts.findLast((part) => textOf(part.model))?.model) ?? runModel;
            for (const tool of parts.flatMap((part) => objectsOf(part.tools))) ledger.schema(harness, tool);
            if (messages.length === 0) bare ??= follow(ledger, turnOf, harness, {}, null);
            const reader = messages.length > 0 ? follow(ledger, turnOf, harness, conversation, model) : bare;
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
