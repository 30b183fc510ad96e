import type { Call } from "./call.ts";
import type { Json } from "./json.ts";
import { interpretedIndex, launchedIndex, scriptIndex } from "./launchers.ts";
import { programName, toolNameOf } from "./quote.ts";
import { parseShell, type ShellWord } from "./shell.ts";

/** One program run by a shell line. `argv[0]` is the program as written. */
export interface ArgvInvocation {
  tool: string;
  argv: string[];
  /** Indices in `argv` of the words that hold an expansion. */
  expanding: number[];
  /** For a script, the words before it: `python3 -u`. */
  interpreter?: string[];
}

/** One named operation of a server, with its input. */
export interface JsonInvocation {
  tool: string;
  name: string;
  input: Json;
}

export type Invocation = ArgvInvocation | JsonInvocation;

const MAX_NESTED_SHELLS = 3;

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

export function shellInvocations(line: string, depth = 0): ArgvInvocation[] {
  const invocations: ArgvInvocation[] = [];
  for (const all of parseShell(line).commands) {
    const values = all.map((word) => word.value);
    const start = launchedIndex(values);
    const [words, argv] = start === 0 ? [all, values] : [all.slice(start), values.slice(start)];
    const script = scriptIndex(argv);
    if (script >= 0 && depth < MAX_NESTED_SHELLS) {
      for (const inner of shellInvocations(argv[script] ?? "", depth + 1)) invocations.push(inner);
    } else if (isNamed(words[0])) {
      const at = interpretedIndex(argv);
      if (at === 0 || !isNamed(words[at])) invocations.push(invocationOf(words, line));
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

/** A harness's built-ins are a server that bears the harness's name. */
export function invocationsOf(call: Called): Invocation[] {
  const programs = call.commands.flatMap((line) => shellInvocations(line));
  if (programs.length > 0) return programs;
  const input = call.commands.length > 0 ? { command: call.commands.join("\n") } : call.input;
  return [{ tool: call.server ?? call.harness, name: call.name ?? "shell", input }];
}
