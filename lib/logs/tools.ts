import { isObject, type Json } from "../calls/json.ts";
import { scriptIndex } from "../calls/launchers.ts";
import { joinWords } from "../calls/quote.ts";
import { ROUTERS, routedCall, splitToolName } from "../calls/router.ts";

export interface Target {
  server: string | null;
  name: string | null;
  input: Json;
}

const SHELL_TOOL =
  /^(?:bash|sh|zsh|powershell|terminal|exec|container\.exec|(?:local_|run_|execute_)?(?:shell|bash|terminal)(?:_command|_cmd)?|(?:exec|execute|run)_commands?|run_in_terminal)$/i;

/** The real server, tool and input behind a name as a model called it. */
export function targetOf(server: string | null, name: string | null, input: Json): Target {
  const split = server === null && name !== null ? splitToolName(name) : { server, name };
  const routed = routedCall(ROUTERS, split.name ?? "", input);
  return routed
    ? { server: routed.server ?? split.server, name: routed.name, input: routed.input }
    : { server: split.server, name: split.name, input };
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
  return given.map(shellLineOf).filter((line) => line !== null);
}
