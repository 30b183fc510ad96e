import type { JsonObject } from "../../calls/json.ts";
import type { Draft } from "../draft.ts";
import { argumentsOf, textOf } from "../values.ts";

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
