import { programIs } from "../lexicon/programs.ts";
import type { Call } from "./call.ts";
import type { Json, JsonObject } from "./json.ts";
import { interpretedIndex, launchedIndex, MAX_NESTED_SHELLS, scriptIndex } from "./launchers.ts";
import { programName, toolNameOf } from "./quote.ts";
import { CLIENTS } from "./requests/clients.ts";
import { operationOf } from "./requests/http.ts";
import { isExact, readRequest, sendsForm } from "./requests/request.ts";
import { parseShell, type ShellWord } from "./shell.ts";
import { surroundingsOf, textBehind } from "./surroundings.ts";

/** One program run by a shell line. `argv[0]` is the program as written. */
export interface ArgvInvocation {
  tool: string;
  argv: string[];
  /** Indices in `argv` of the words that hold an expansion. */
  expanding: number[];
  /** For a script, the words before it: `python3 -u`. */
  interpreter?: string[];
  /** For a database's client, what the line feeds it. */
  stdin?: string;
}

/** One named operation of a server, with its input. */
export interface JsonInvocation {
  tool: string;
  name: string;
  input: Json;
  /** For a request in a shell line, the program that makes it. `input` is then null if the line does not show it. */
  via?: string;
  /** Some of the request's values are only as written, so no contract can judge them. */
  inexact?: boolean;
}

export type Invocation = ArgvInvocation | JsonInvocation;

function invocationOf(words: ShellWord[], line: string): ArgvInvocation {
  const argv = words.map((word) => word.value);
  const expanding: number[] = [];
  for (const [index, word] of words.entries()) if (word.expands) expanding.push(index);
  // A shell parser drops the backslashes of a Windows path.
  const written = line.slice(words[0]?.start, words[0]?.end);
  const program = /^(\.{1,2}|[A-Za-z]:)\\/.test(written) ? written : (argv[0] ?? "");
  return { tool: toolNameOf(program), argv, expanding };
}

const isNamed = (word: ShellWord | undefined): boolean => !word?.expands || word.value.includes("/");

const requests = new WeakMap<Invocation, JsonInvocation>();

/** The request that `curl` or the like makes, as a call to the server's host. */
export const requestOf = (invocation: Invocation): JsonInvocation | undefined => requests.get(invocation);

export const requestsOf = (invocations: Invocation[]): JsonInvocation[] =>
  invocations.map(requestOf).filter((request) => request !== undefined);

/** `command` is the whole simple command, launchers and all. */
function withPayload(invocation: ArgvInvocation, command: ShellWord[], line: string): ArgvInvocation {
  const { tool } = invocation;
  if (!CLIENTS.has(tool) && !programIs(tool, "takesSql")) return invocation;
  const around = surroundingsOf(line, command);
  const request = readRequest(command, around);
  const stdin = !CLIENTS.has(tool) && around.fed()?.value;
  if (!request) return stdin ? { ...invocation, stdin } : invocation;
  const { name, input } = operationOf(request);
  const made = { tool: request.host, name, input, via: tool };
  const shown = (): JsonObject =>
    Object.fromEntries(
      Object.entries(input).map(([key, value]) => [
        key,
        typeof value === "string" ? textBehind(value, around) : value,
      ]),
    );
  requests.set(
    invocation,
    isExact(request) && !sendsForm(request)
      ? made
      : { ...made, input: request.blind ? null : shown(), inexact: true },
  );
  return invocation;
}

/** `commands` are those of the line to look at, where it is parsed already. */
export function shellInvocations(
  line: string,
  depth = 0,
  commands = parseShell(line).commands,
): ArgvInvocation[] {
  const invocations: ArgvInvocation[] = [];
  for (const all of commands) {
    const values = all.map((word) => word.value);
    const start = launchedIndex(values);
    const [words, argv] = start === 0 ? [all, values] : [all.slice(start), values.slice(start)];
    const script = scriptIndex(argv);
    if (script >= 0 && depth < MAX_NESTED_SHELLS) {
      for (const inner of shellInvocations(argv[script] ?? "", depth + 1)) invocations.push(inner);
    } else if (isNamed(words[0])) {
      const at = interpretedIndex(argv);
      if (at === 0 || !isNamed(words[at]))
        invocations.push(withPayload(invocationOf(words, line), all, line));
      else invocations.push({ interpreter: argv.slice(0, at), ...invocationOf(words.slice(at), line) });
    }
  }
  return invocations;
}

const interpreters = new WeakMap<Invocation, ArgvInvocation>();

/** A script's invocation as its interpreter's, for when the fault is there. Any other is given back. */
export function asInterpreted(invocation: ArgvInvocation): ArgvInvocation {
  if (!invocation.interpreter) return invocation;
  const { interpreter, argv, expanding } = invocation;
  const whole = interpreters.get(invocation) ?? {
    tool: programName(interpreter[0] ?? ""),
    argv: [...interpreter, ...argv],
    expanding: expanding.map((index) => index + interpreter.length),
  };
  interpreters.set(invocation, whole);
  return whole;
}

type Called = Pick<Call, "commands" | "server" | "harness" | "name" | "input">;

/** A line's programs, then the requests that they make. A harness's built-ins are a server that bears its name. */
export function invocationsOf(call: Called): Invocation[] {
  const programs: Invocation[] = [];
  for (const line of call.commands) for (const each of shellInvocations(line)) programs.push(each);
  if (programs.length > 0) return programs.concat(requestsOf(programs));
  const input = call.commands.length > 0 ? { command: call.commands.join("\n") } : call.input;
  return [{ tool: call.server ?? call.harness, name: call.name ?? "shell", input }];
}

/** The call as one to the harness's own tool, whatever line it holds. */
export function harnessInvocation({ harness, name, input, commands }: Called): JsonInvocation {
  return { tool: harness, name: name ?? "shell", input: input ?? { command: commands.join("\n") } };
}
