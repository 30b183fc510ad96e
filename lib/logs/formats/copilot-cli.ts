import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import {
  argumentsOf,
  contentText,
  numberOf,
  objectOf,
  objectsOf,
  remoteOf,
  textOf,
  timeOf,
} from "../values.ts";

const EXIT_TAG = /<[^<>\n]{0,100}with exit code (-?\d{1,10})>$/;

/** A failed command has `success: true`, with its exit code in a closing tag. */
function resultOf(data: JsonObject): Result {
  const error = objectOf(data.error);
  if (data.success === false) {
    const cancelled = error.code === "rejected" || error.code === "cancelled";
    return { status: cancelled ? "cancelled" : "failed", output: contentText(error.message ?? data.error) };
  }
  const text = contentText(objectOf(data.result).content).trimEnd();
  const [tag = "", code] = EXIT_TAG.exec(text.slice(-200)) ?? [];
  const exitCode = numberOf(code);
  return { status: exitCode ? "failed" : "ok", exitCode, output: text.slice(0, text.length - tag.length) };
}

function repositoryOf(context: JsonObject): string | null {
  const [host, repository] = [context.repositoryHost ?? "github.com", context.repository].map(textOf);
  return repository ? remoteOf(`${host}:${repository}`) : null;
}

function openCopilot(ledger: Ledger): Reader {
  let header: JsonObject = {};
  let session: string | null = null;
  let model: string | null = null;
  /** A call appears in the reply that asks for it, and again when it starts. */
  const requested = new Set<string | null>();

  function readCall(record: JsonObject, data: JsonObject, call: JsonObject): void {
    session ??= derivedSession(record.id ?? call);
    ledger.call({
      id: textOf(call.toolCallId),
      server: textOf(call.mcpServerName),
      name: textOf(call.mcpToolName ?? call.toolName ?? call.name),
      input: argumentsOf(call.arguments),
      session,
      agent: textOf(record.agentId ?? data.parentToolCallId),
      batch: textOf(data.messageId),
      time: timeOf(record.timestamp),
      harness: "copilot-cli",
      harnessVersion: textOf(header.copilotVersion),
      model: textOf(data.model) ?? model,
      project: textOf(objectOf(header.context).cwd),
      remote: repositoryOf(objectOf(header.context)),
    });
  }

  return {
    read(record: JsonObject): void {
      const data = objectOf(record.data);
      const id = textOf(data.toolCallId);
      model = textOf(data.newModel ?? data.selectedModel) ?? model;
      if (record.type === "session.start") [header, session] = [data, textOf(data.sessionId)];
      else if (record.type === "tool.execution_start" && !requested.delete(id)) readCall(record, data, data);
      else if (record.type === "tool.execution_complete")
        ledger.result(id, { ...resultOf(data), time: timeOf(record.timestamp) });
      else if (record.type === "assistant.message") {
        for (const request of objectsOf(data.toolRequests)) {
          requested.add(textOf(request.toolCallId));
          readCall(record, data, request);
        }
        ledger.tokens(textOf(data.messageId), numberOf(data.outputTokens));
      }
    },
  };
}

export const copilotCli: Format = {
  name: "copilot-cli",
  detect: (record) =>
    isObject(record.data) &&
    /^(?:session\.start|assistant\.message|tool\.execution_\w+)$/.test(textOf(record.type) ?? ""),
  ignores: (line) => line.toString("latin1", 0, 14) === '{"type":"hook.',
  open: openCopilot,
};
