import type { Json } from "../calls/json.ts";
import { readArguments } from "./arguments.ts";
import { commandTree, findCommand, inputShape, pathWords } from "./commands.ts";
import type { Contract } from "./contract.ts";
import { checkArguments } from "./violations/argv.ts";
import { checkValue } from "./violations/values.ts";
import { fault, show, type Violation } from "./violations/violation.ts";

export type { Violation };

type Checked = { argv: readonly string[]; expanding?: readonly number[] } | { name: string; input: Json };

function unknownOperation(name: string, contract: Contract): Violation[] {
  const root = commandTree(contract);
  const group = contract.form === "graphql" ? root.children.get(pathWords(name)[0] ?? "") : undefined;
  if (!(group?.command ?? root.command)?.subcommandsComplete) return [];
  const prefix = group ? `${group.path} ` : "";
  const token = name.slice(prefix.length);
  const allowed = contract.commands
    .filter(({ path }) => path !== "" && path.startsWith(prefix))
    .map(({ path }) => path.slice(prefix.length));
  const [kind, noun] =
    contract.form === "json"
      ? (["unknown_tool", "tool"] as const)
      : (["unknown_command", "command"] as const);
  return [
    { ...fault(kind, token, `${show(token)} is not a ${noun}.`, { allowed }), command: group?.path ?? "" },
  ];
}

/** Every way in which a call breaks its contract. What a partial contract does not know is no violation. */
export function findViolations(call: Checked, contract: Contract): Violation[] {
  const standard = { contract, closed: false };
  if ("argv" in call !== (contract.form === "argv")) return [];
  if ("argv" in call) {
    const read = readArguments(call.argv, contract);
    return checkArguments(read, call.expanding ?? [], standard).map((found) => ({
      ...found,
      command: read.path,
    }));
  }
  const command = findCommand(contract, call.name);
  if (!command) return unknownOperation(call.name, contract);
  const faults = checkValue(call.input ?? {}, inputShape(command), [], standard);
  return faults.map((found) => ({ ...found, command: command.path }));
}
