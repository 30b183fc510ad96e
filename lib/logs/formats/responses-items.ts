import type { JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import { argumentsOf, contentText, numberOf, objectOf, objectsOf, textOf } from "../values.ts";

const CALLS = new Set([
  "function_call",
  "custom_tool_call",
  "local_shell_call",
  "shell_call",
  "tool_search_call",
  "apply_patch_call",
]);

export const isCallItem = (item: JsonObject): boolean => CALLS.has(textOf(item.type) ?? "");

export const isOutputItem = (item: JsonObject): boolean =>
  "call_id" in item && (textOf(item.type) ?? "").endsWith("_output");

/** The result of an output item that marks its outcome, as those of the built-in shell and patch tools do. */
export function markedResult(item: JsonObject): Result | null {
  if (item.status === "failed") return { status: "failed", output: contentText(item.output) };
  const commands = objectsOf(item.output).filter((each) => "outcome" in each);
  if (commands.length === 0) return null;
  // An outcome with no exit code is a timeout.
  const codes = commands.map(({ outcome }) =>
    numberOf(objectOf(outcome).exit_code ?? objectOf(outcome).exitCode),
  );
  const streams = commands.flatMap(({ stdout, stderr }) => [stdout, stderr].map(contentText).filter(Boolean));
  const failed = codes.some((code) => code !== 0);
  return {
    status: failed ? "failed" : "ok",
    output: streams.join("\n"),
    exitCode: failed ? codes.find(Boolean) : 0,
  };
}

/** A call in the shape of OpenAI's Responses API, which Codex stores too. */
export function itemCall(item: JsonObject): Pick<Draft, "id" | "server" | "name" | "input"> {
  const name = textOf(item.name) ?? (textOf(item.type) ?? "").replace(/_call$/, "");
  const namespace = textOf(item.namespace);
  const input = item.input ?? item.action ?? item.operation ?? argumentsOf(item.arguments);
  const id = textOf(item.call_id ?? item.id);
  if (namespace?.startsWith("mcp__")) {
    return { id, server: namespace.slice(5).replace(/__$/, ""), name: name.replace(/^_/, ""), input };
  }
  // Old Codex wrote `server__tool`.
  const full = name.indexOf("__") > 0 && !name.startsWith("mcp__") ? `mcp__${name}` : name;
  return { id, server: textOf(item.server_label), name: full, input };
}
