import type { Invocation } from "../calls/invocation.ts";
import { groupBy } from "../memo.ts";
import { asksForHelp, readArguments } from "../runtime/arguments.ts";
import { type CommandNode, commandTree } from "../runtime/commands.ts";
import type { CommandContract, Contract } from "../runtime/contract.ts";
import { show } from "../runtime/violations/violation.ts";
import { findViolations } from "../runtime/violations.ts";
import type { ToolEvidence } from "./evidence.ts";
import { showInvocation } from "./learn/reading.ts";

interface Tally {
  calls: number;
  valid: number;
}

export interface ContractBacktest {
  working: Tally;
  mistakes: Tally;
  /** Why calls would be refused, with how many calls each. */
  violations: { message: string; count: number; example: string }[];
}

const MAX_VIOLATIONS = 100;

/** A design has the commands that it lists and no others, though a draft seldom says so of each group. */
function closed(contract: Contract): Contract {
  const beneath = (node: CommandNode): CommandContract[] => [
    { path: node.path, ...node.command, subcommandsComplete: true },
    ...[...new Set(node.children.values())].flatMap(beneath),
  ];
  return { ...contract, commands: beneath(commandTree(contract)) };
}

/** A group cannot be run, unless the contract gives it parameters of its own. */
function lacksCommand({ argv }: { argv: string[] }, contract: Contract): string[] {
  const read = readArguments(argv, contract);
  const { node, path, positionals, flags } = read;
  const runs = node.command?.params?.some(
    ({ name, inherited }) => !inherited && !/^--(help|version)$/.test(name),
  );
  if (runs || asksForHelp(read) || flags.some(({ name }) => name === "--version")) return [];
  const [first] = positionals;
  if (node.children.size > 0)
    return first ? [] : [path ? `${path} needs a subcommand.` : "A command is required."];
  return first && !path ? [`${show(first.value)} is not a command.`] : [];
}

/** What a contract, such as a draft of a tool that is yet to be built, makes of another tool's calls. */
export function contractBacktest(given: Contract, evidence: ToolEvidence): ContractBacktest {
  const contract = closed(given);
  const found = new Map<string, ContractBacktest["violations"][number]>();
  const faultsOf = (invocation: Invocation): string[] => [
    ...findViolations(invocation, contract).map(({ message }) => message),
    ...("argv" in invocation && contract.form === "argv" ? lacksCommand(invocation, contract) : []),
  ];
  const check = (calls: { invocations: Invocation[]; count: number }[]): Tally => {
    const tally = { calls: 0, valid: 0 };
    for (const { invocations, count } of calls) {
      const faults = new Map(
        invocations.flatMap((each) => faultsOf(each).map((message) => [message, each] as const)),
      );
      tally.calls += count;
      if (faults.size === 0) tally.valid += count;
      for (const [message, invocation] of faults) {
        const entry = found.get(message) ?? { message, count: 0, example: showInvocation(invocation) };
        found.set(message, { ...entry, count: entry.count + count });
      }
    }
    return tally;
  };
  const mistaken = [...groupBy(evidence.mistakes, ({ call }) => call).values()];
  return {
    working: check(evidence.working.map(({ invocation, count }) => ({ invocations: [invocation], count }))),
    mistakes: check(
      mistaken.map((some) => ({ invocations: some.map(({ invocation }) => invocation), count: 1 })),
    ),
    violations: [...found.values()].sort((a, b) => b.count - a.count).slice(0, MAX_VIOLATIONS),
  };
}
