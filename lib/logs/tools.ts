import { isObject, type Json } from "../calls/json.ts";
import { scriptIndex } from "../calls/launchers.ts";
import { joinWords } from "../calls/quote.ts";
import { argumentsOf, textOf } from "./values.ts";

export interface Target {
  server: string | null;
  name: string | null;
  input: Json;
}

const SHELL_TOOL =
  /^(?:bash|sh|zsh|powershell|terminal|exec|container\.exec|(?:local_|run_|execute_)?(?:shell|bash|terminal)(?:_command|_cmd)?|(?:exec|execute|run)_command|run_in_terminal)$/i;
const ROUTER = /(?:^|[_.-])(?:invoke|execute|call|use|run)[_-]?(?:mcp[_-]?)?tool$/i;
const ROUTED_INPUT = ["tool_input", "arguments", "params", "parameters", "args", "input", "tool_args"];

/** `mcp__github__list_issues` is `list_issues` of the server `github`. */
export function splitToolName(name: string): { server: string | null; name: string } {
  const end = name.startsWith("mcp__") ? name.indexOf("__", 6) : -1;
  return end < 0 ? { server: null, name } : { server: name.slice(5, end), name: name.slice(end + 2) };
}

function unwrapRouter(target: Target): Target {
  const { input } = target;
  if (!ROUTER.test(target.name ?? "") || !isObject(input)) return target;
  const routed = textOf(input.tool_name ?? input.toolName ?? input.tool ?? input.name);
  const member = ROUTED_INPUT.find((name) => name in input);
  const named = textOf(input.server_name ?? input.serverName ?? input.server);
  // Stray members mean that the router itself was called wrongly.
  if (routed === null || (!member && Object.keys(input).length > (named ? 2 : 1))) return target;
  const { server, name } = splitToolName(routed);
  return { server: named ?? server ?? target.server, name, input: member ? argumentsOf(input[member]) : {} };
}

/** The real server, tool and input behind a name as a model called it. */
export function targetOf(server: string | null, name: string | null, input: Json): Target {
  const split = server === null && name !== null ? splitToolName(name) : { server, name };
  return unwrapRouter({ server: split.server, name: split.name, input });
}

/** A command given as a line or as an argv. */
export function shellLineOf(command: Json | undefined): string | null {
  if (typeof command === "string") return command.trim() === "" ? null : command;
  if (!Array.isArray(command) || command.length === 0) return null;
  if (!command.every((word) => typeof word === "string")) return null;
  return command[scriptIndex(command)] ?? joinWords(command);
}

/** The shell lines of a call to a harness's shell tool; none for any other call. */
export function commandsOf({ server, name, input }: Target): string[] {
  if (server !== null || !isObject(input) || !SHELL_TOOL.test(name ?? "")) return [];
  const given = Array.isArray(input.commands) ? input.commands : [input.command ?? input.cmd];
  return given.flatMap((command) => shellLineOf(command) ?? []);
}
