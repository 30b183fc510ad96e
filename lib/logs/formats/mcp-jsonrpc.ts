import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

const WAITING = 1000;

function resultOf(reply: JsonObject): Result {
  if (isObject(reply.error)) {
    const { code, message, data } = reply.error;
    const output = `MCP error ${textOf(code)}: ${contentText(message).replace(/^MCP error -?\d+: /, "")}`;
    return { status: "failed", output: data ? `${output}\n${contentText(data)}` : output };
  }
  const result = objectOf(reply.result);
  const output = contentText(result.content) || contentText(result.structuredContent);
  return { status: result.isError === true ? "failed" : "ok", output };
}

/** Recorders wrap messages in many ways. */
function messagesOf(record: JsonObject): JsonObject[] {
  const candidates = [record, record.message, record.data, record.payload, record.request, record.response];
  return candidates.filter(isObject).filter((message) => "jsonrpc" in message);
}

/** From revision 2026-07-28 there is no handshake, and each message says who sent it. */
const senderOf = (body: JsonObject, side: "client" | "server"): JsonObject =>
  objectOf(objectOf(body._meta)[`io.modelcontextprotocol/${side}Info`]);

function openMcp(ledger: Ledger): Reader {
  let session: string | null = null;
  let server = "mcp";
  let client: JsonObject = {};
  let answering: string | null = null;
  const waiting = new Map<string | null, Draft & { key: string }>();

  function readReply(id: string | null, result: Result): void {
    const call = waiting.get(id);
    waiting.delete(id);
    if (call && answering) ledger.retarget(call.key, { ...call, server: answering });
    ledger.result(id, result, false);
  }

  function readMessage(message: JsonObject, time: number | null, durationMs: number | null): void {
    const params = objectOf(message.params);
    const result = objectOf(message.result);
    const id = textOf(message.id);
    if (message.method === "initialize") {
      // Ids start again on each connection.
      ledger.forgetIds();
      [session, answering, client] = [null, null, objectOf(params.clientInfo)];
    } else if (message.method === "tools/call") {
      const call = { id, server, name: textOf(params.name), input: params.arguments ?? {}, time };
      session ??= derivedSession(ledger.repeatKey([client, call]));
      const { name, version } = { ...client, ...senderOf(params, "client") };
      const draft = {
        ...call,
        server: answering ?? server,
        key: ledger.repeatKey([session, call]),
        session,
        harness: textOf(name) ?? "mcp",
        harnessVersion: textOf(version),
      };
      ledger.call(draft);
      if (waiting.size >= WAITING) waiting.clear();
      waiting.set(id, draft);
    } else if (message.method === "notifications/cancelled") {
      ledger.result(textOf(params.requestId), {
        status: "cancelled",
        output: contentText(params.reason),
        time,
      });
    } else if (!("method" in message)) {
      server = textOf(objectOf(result.serverInfo).name) ?? server;
      answering = textOf(senderOf(result, "server").name) ?? answering;
      for (const tool of objectsOf(result.tools)) ledger.schema(answering ?? server, tool);
      // The server's own requests, for roots, sampling, input or a ping, have ids of their own.
      const isPong = !isObject(message.error) && Object.keys(result).length === 0;
      const answersServer = isPong || "roots" in result || "role" in result || "action" in result;
      if (!answersServer) readReply(id, { ...resultOf(message), time, durationMs });
    }
  }

  return {
    read(record: JsonObject): void {
      for (const each of [record, ...objectsOf(record.interactions)]) {
        const time = timeOf(each.timestamp ?? each.time);
        for (const message of messagesOf(each)) readMessage(message, time, numberOf(each.latency_ms));
      }
    },
  };
}

export const mcpJsonRpc: Format = {
  name: "mcp-jsonrpc",
  detect: (record) => [record, ...objectsOf(record.interactions)].some((each) => messagesOf(each).length > 0),
  open: openMcp,
};
