import type { ArgvInvocation, Invocation } from "../calls/invocation.ts";
import { guessRoute, isRoute } from "../calls/requests/http.ts";
import { GLOBAL_FLAGS, programIs } from "../lexicon/programs.ts";
import { verbIndex } from "../lexicon/verbs.ts";
import { type Arguments, type Hints, type Operand, readArguments } from "../runtime/arguments.ts";
import { type CommandNode, findCommand } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import { hasSubcommands } from "./programs.ts";

const WORD = /^[a-z]+(?:[-_:][a-z]+)*$/;
const MAX_WORDS = 3;
/** More words of a path than these need a contract, a verb or an error to show them. */
export const LIKELY_WORDS = 2;

const GLOBALS: Hints = {
  takesValue: (flag, operands) => (operands.length === 0 ? GLOBAL_FLAGS.has(flag) : undefined),
  isCommand: () => false,
};

/** The contract shows that no further word is a subcommand. */
const isSettled = ({ path, command, children }: CommandNode): boolean =>
  Boolean(command?.subcommandsComplete || (command?.params && children.size === 0 && path !== ""));

/** The most that a command's path can be: the contract's, and the plain words after it. */
export function possiblePath(read: Arguments): Operand[] {
  const sure = read.pathIndices.length;
  const words = read.operands.slice(0, isSettled(read.node) ? sure : Math.max(sure, MAX_WORDS));
  const end = words.findIndex(({ value }, at) => at >= sure && !/^(?!.*\d\d)[a-z][\w:-]*$/i.test(value));
  return end < 0 ? words : words.slice(0, end);
}

/** The subcommands of a line that no contract explains. It stops short rather than take an argument for one. */
export function guessPath(invocation: ArgvInvocation): string[] {
  const known = hasSubcommands(invocation);
  if (known === false) return [];
  const possible = possiblePath(readArguments(invocation.argv, undefined, GLOBALS));
  const start = known ? (possible[0]?.index ?? 1) : 1;
  const end = possible.findIndex(({ value, index }, at) => index !== start + at || !WORD.test(value));
  const words = possible.slice(0, end < 0 ? undefined : end).map(({ value }) => value);
  const verb = verbIndex(words);
  return words.slice(0, verb >= 0 ? verb + 1 : known ? 1 : 0);
}

/** Whether `word`, after this much of a path, is likelier a subcommand than an argument. */
export function extendsPath(
  tool: string,
  path: string[],
  node: CommandNode | null | undefined,
  word: string,
): boolean {
  if (programIs(tool, "noSubcommands") || (node && isSettled(node))) return false;
  return path.length < LIKELY_WORDS && verbIndex(path) < 0 && WORD.test(word);
}

/** An operation's command: for a request its route, by the contract or else guessed. */
export function operationPath(name: string, contract: Contract | null | undefined): string {
  if (!isRoute(name)) return name;
  return (contract?.form === "http" && findCommand(contract, name)?.path) || guessRoute(name);
}

/** An invocation's command path: by its contract, else as its error shows it, else guessed. */
export function commandPath(invocation: Invocation, contract: Contract | undefined, shown?: string): string {
  if (!("argv" in invocation))
    return invocation.via ? operationPath(invocation.name, contract) : invocation.name;
  const guess = (): string => shown ?? guessPath(invocation).join(" ");
  if (contract?.form !== "argv") return guess();
  const read = readArguments(invocation.argv, contract);
  const { path } = read;
  if (isSettled(read.node)) return path;
  const guessed = guess();
  return guessed.length > path.length && guessed.startsWith(path) ? guessed : path;
}
