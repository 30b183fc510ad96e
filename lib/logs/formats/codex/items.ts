import { isObject, type JsonObject } from "../../../calls/json.ts";
import type { Draft, Result } from "../../draft.ts";
import { shellLineOf } from "../../tools.ts";
import { argumentsOf, contentText, numberOf, objectOf, textOf } from "../../values.ts";

/** The outcome in an `exec_command_end` or `mcp_tool_call_end` event, or in the item that replaces them. */
export function endOf(event: JsonObject): Result | null {
  const exitCode = numberOf(event.exit_code);
  const printed = contentText(event.aggregated_output ?? event.stderr);
  if (event.status === "declined") return { status: "cancelled", output: printed };
  if (exitCode !== null) return { status: exitCode ? "failed" : "ok", exitCode, output: printed };
  const result = objectOf(event.result);
  const answer = objectOf(result.Ok ?? result);
  const error = result.Err ?? objectOf(event.error).message;
  const failed = error || answer.isError === true || event.status === "failed";
  if (!failed && !isObject(event.result) && event.status !== "completed") return null;
  const output = contentText(error ?? answer.content) || contentText(answer.structured_content) || printed;
  return { status: failed ? "failed" : "ok", output };
}

/** The command or MCP call that an event or item tells of. */
export function targetIn(event: JsonObject): Pick<Draft, "server" | "name" | "input" | "commands"> | null {
  const { server, tool, arguments: given } = objectOf(event.invocation ?? event);
  if (textOf(server) && textOf(tool))
    return { server: textOf(server), name: textOf(tool), input: argumentsOf(given) };
  const line = shellLineOf(event.command);
  return line === null ? null : { name: "exec_command", input: { cmd: line }, commands: [line] };
}
