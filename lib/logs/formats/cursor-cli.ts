import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { argumentsOf, contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

function targetOf(kind: string, body: JsonObject): Pick<Draft, "server" | "name" | "input"> {
  if (kind === "function") return { name: textOf(body.name), input: argumentsOf(body.arguments) };
  const args = objectOf(body.args);
  if (kind !== "mcpToolCall") return { name: kind.replace(/ToolCall$/, ""), input: args };
  const server = textOf(args.providerIdentifier) ?? "mcp";
  return { server, name: textOf(args.toolName ?? args.name), input: args.args ?? {} };
}

/** A result has one member that names its outcome: `success`, `rejected`, or a way to fail. */
function resultOf(result: JsonObject): Result {
  const outcome = "success" in result ? "success" : Object.keys(result).find((key) => isObject(result[key]));
  if (!outcome) return { status: "unknown", output: "" };
  const body = objectOf(result[outcome]);
  const exitCode = numberOf(body.exitCode);
  const blocks = objectsOf(body.content).map((block) => objectOf(block.text).text ?? block.text);
  const told =
    blocks.length > 0 ? blocks : [body.stdout, body.stderr, body.content, body.error, body.errorMessage];
  const output = told.map(contentText).filter(Boolean).join("\n");
  if (outcome === "rejected" || body.aborted === true) return { status: "cancelled", output };
  const failed = outcome !== "success" || body.isError === true || Boolean(exitCode);
  return {
    status: failed ? "failed" : "ok",
    output: output || (exitCode === null ? contentText(body) : ""),
    exitCode,
  };
}

function openCursor(ledger: Ledger): Reader {
  let init: JsonObject = {};
  let session: string | null = null;
  return {
    read(record: JsonObject): void {
      if (record.subtype === "init") init = record;
      const call = objectOf(record.tool_call);
      const kind = Object.keys(call).find((key) => key.endsWith("ToolCall") || key === "function");
      if (!kind || (record.subtype !== "started" && record.subtype !== "completed")) return;
      const [id, body, time] = [textOf(record.call_id), objectOf(call[kind]), timeOf(record.timestamp_ms)];
      const result = record.subtype === "completed" ? { ...resultOf(objectOf(body.result)), time } : null;
      if (result && ledger.result(id, result, false)) return;
      session = textOf(record.session_id) ?? session ?? derivedSession(record);
      const about = {
        batch: textOf(record.model_call_id),
        model: textOf(init.model),
        project: textOf(init.cwd),
      };
      ledger.call({ ...targetOf(kind, body), ...about, id, session, time, harness: "cursor" }, result);
    },
  };
}

export const cursorCli: Format = {
  name: "cursor-cli",
  // Its first record is like Claude Code's, which also lists the tools.
  detect: (record) =>
    "session_id" in record &&
    ((record.subtype === "init" && "apiKeySource" in record && !("tools" in record)) ||
      (record.type === "tool_call" && "subtype" in record && isObject(record.tool_call))),
  open: openCursor,
};
