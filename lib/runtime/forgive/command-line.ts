import { toolNameOf } from "../../calls/quote.ts";
import { asksForHelp, readArguments } from "../arguments.ts";
import type { Contract } from "../contract.ts";
import { type CommandLine, slotsOf } from "../parse/command-line.ts";
import { expandingOf, valuesOf, type Word } from "../serialize/words.ts";
import { checkArguments } from "../violations/argv.ts";
import { standardOf } from "../violations/values.ts";
import type { Fault } from "../violations/violation.ts";
import { unaccepted } from "./accepted.ts";
import { completeAnswer, offersFor } from "./answer.ts";
import { firstMends, forgiveRule, isDestructive, type Leniency, policyOf } from "./mend.ts";
import { overwriting } from "./overwrite.ts";
import { commandUsage } from "./usage.ts";
import { wordMends } from "./words.ts";

const MAX_SUPPOSED = 8;

/** A wrong name hides the faults behind it, so each that has one likely meaning is taken to have it, and the rest read again. */
function answerTo({ words }: CommandLine, contract: Contract, accepted: ReadonlySet<string>): string | null {
  let argv = valuesOf(words);
  const supposed: Fault[] = [];
  for (;;) {
    const read = readArguments(argv, contract);
    const faults = unaccepted(
      checkArguments(read, expandingOf(words), standardOf(contract)),
      read.path,
      accepted,
    );
    const isName = ({ kind }: Fault): boolean => kind === "unknown_command" || kind === "unknown_flag";
    const next = faults.find((fault) => isName(fault) && offersFor(fault).length === 1);
    const [index, word] = [next?.index ?? 0, argv[next?.index ?? 0] ?? ""];
    if (!next?.token || !word.startsWith(next.token) || supposed.length >= MAX_SUPPOSED) {
      const known = read.command?.params && read.node.children.size === 0;
      return completeAnswer(
        [...supposed, ...faults],
        known ? commandUsage(toolNameOf(argv[0] ?? ""), read.node) : null,
      );
    }
    supposed.push(next);
    argv = argv.with(index, offersFor(next)[0] + word.slice(next.token.length));
  }
}

function chosenIn(line: CommandLine): string[] {
  const listed = slotsOf(line).flatMap(({ param, value }) => (param?.values && value !== null ? value : []));
  return [...line.read.flags.map(({ name, param }) => param?.name ?? name), ...listed];
}

/** A command line under its tool's `forgive` rule; null where none is in force, or there is no contract. */
export function wordsLeniency(line: CommandLine): Leniency<readonly Word[]> | null {
  const { contract, read, words } = line;
  const found = contract && forgiveRule(line);
  if (!contract || !found) return null;
  const { entry, accepted } = found;
  const all = unaccepted(checkArguments(read, expandingOf(words), standardOf(contract)), read.path, accepted);
  // Asked for help, most parsers give it whatever else the line holds.
  const faults = asksForHelp(read) ? all.filter(({ kind }) => kind === "unknown_command") : all;
  return {
    entry,
    faults,
    key: () =>
      JSON.stringify([
        read.path,
        read.flags.map((flag) => [flag.name, flag.value]).sort(),
        read.positionals.map(({ value }) => value),
      ]),
    destroys: () => isDestructive(read.command, chosenIn(line)),
    names: () => read.flags.map(({ name }) => name),
    refusal(typed, applied) {
      const params = asksForHelp(read) ? [] : read.flags.flatMap(({ param }) => param ?? []);
      return overwriting(typed, { path: read.path, params }, applied);
    },
    answer: () => (faults.length > 0 ? answerTo(line, contract, accepted) : null),
    mends() {
      const policy = policyOf(entry, contract, read.path);
      const sure = read.command?.complete ? faults : faults.filter(({ kind }) => kind.startsWith("unknown_"));
      return firstMends(sure, (fault) => wordMends(line, fault, faults, policy));
    },
  };
}
