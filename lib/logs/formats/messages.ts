import type { JsonObject } from "../../calls/json.ts";
import { objectOf, objectsOf } from "../values.ts";

const WRAPPERS = ["responses_create_params", "request", "body", "response"];
const LISTS = [
  "messages",
  "traj",
  "trajectory",
  "conversation",
  "history",
  "input",
  "output",
  "items",
  "contents",
];

const isMessage = (item: JsonObject): boolean => typeof item.role === "string" || "call_id" in item;
export const partsOf = (record: JsonObject): JsonObject[] => [
  record,
  ...WRAPPERS.map((name) => objectOf(record[name])),
];

/** The messages of a record, wherever its framework put them; the request's come before the response's. */
export function messagesOf(record: JsonObject): JsonObject[] {
  return partsOf(record).flatMap((part) => [
    ...(LISTS.map((name) => objectsOf(part[name])).find((list) => list.some(isMessage)) ?? []),
    ...objectsOf(part.choices)
      .slice(0, 1)
      .map((choice) => objectOf(choice.message)),
    ...(part !== record && isMessage(part) ? [part] : []),
  ]);
}

export function conversationsOf(record: JsonObject): JsonObject[] {
  const inner = objectsOf(record.simulations ?? record.conversations ?? record.sessions);
  return inner.length > 0 ? inner : [record];
}
