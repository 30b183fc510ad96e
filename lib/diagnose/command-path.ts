import type { ArgvInvocation, Invocation } from "../calls/invocation.ts";
import { verbIndex } from "../lexicon/verbs.ts";
import { readArguments } from "../runtime/arguments.ts";
import type { Contract } from "../runtime/contract.ts";
import { hasSubcommands } from "./programs.ts";

const WORD = /^[a-z]+(?:[-_:][a-z]+)*$/;
const GLOBAL_FLAGS =
  /^(-[Cc]|--prefix|--cwd|--dir|--filter|-R|--repo|-n|--namespace|--context|--profile|--region)$/;
const MAX_WORDS = 3;

/** The subcommands of a line that no contract explains. It stops short rather than take an argument for one. */
export function guessPath(invocation: ArgvInvocation): string[] {
  const known = hasSubcommands(invocation);
  if (known === false) return [];
  const { argv } = invocation;
  let start = 1;
  while (known && argv[start]?.startsWith("-")) start += GLOBAL_FLAGS.test(argv[start] ?? "") ? 2 : 1;
  const next = argv.slice(start, start + MAX_WORDS);
  const end = next.findIndex((word) => !WORD.test(word));
  const words = next.slice(0, end < 0 ? undefined : end);
  const verb = verbIndex(words);
  return words.slice(0, verb >= 0 ? verb + 1 : known ? 1 : 0);
}

/** An invocation's command path: by its contract, else as its error shows it, else guessed. */
export function commandPath(invocation: Invocation, contract: Contract | undefined, shown?: string): string {
  if (!("argv" in invocation)) return invocation.name;
  const guess = (): string => shown ?? guessPath(invocation).join(" ");
  if (contract?.form !== "argv") return guess();
  const { path, command, node } = readArguments(invocation.argv, contract);
  if (command?.subcommandsComplete || (command?.params && node.children.size === 0 && path !== ""))
    return path;
  const guessed = guess();
  return guessed.length > path.length && guessed.startsWith(path) ? guessed : path;
}
