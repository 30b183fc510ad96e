import {
  type CommandNode,
  commandTree,
  findCommand,
  inputShape,
  isWithin,
  pathWords,
  resolveShape,
  shapeAt,
} from "../runtime/commands.ts";
import type { Contract, Param, Shape } from "../runtime/contract.ts";

// A contract, asked in the terms that rules use: `--state`, `#1`, `files.*.path`, `--filter.title.like`.

export function nodeOf(contract: Contract, path: string): CommandNode | undefined {
  let node: CommandNode | undefined = commandTree(contract);
  for (const word of pathWords(path)) node = node?.children.get(word);
  return node;
}

/** A path that the contract lists, or implies by listing a command beneath it. */
export const hasCommand = (contract: Contract, path: string): boolean => nodeOf(contract, path) !== undefined;

/** Some word of the path is missing from a complete list of subcommands. */
export function lacksCommand(contract: Contract, path: string): boolean {
  let node = commandTree(contract);
  for (const word of pathWords(path)) {
    const child = node.children.get(word);
    if (!child) return node.command?.subcommandsComplete === true && node.children.size > 0;
    node = child;
  }
  return false;
}

export function listsEveryCommand(node: CommandNode | undefined): boolean {
  if (!node || node.children.size === 0) return node !== undefined;
  return node.command?.subcommandsComplete === true && [...node.children.values()].every(listsEveryCommand);
}

/** The commands in a scope that can be run, as groups cannot. */
export function commandsUnder(contract: Contract, scope: string | undefined): string[] {
  return contract.commands
    .map(({ path }) => path)
    .filter((path) => isWithin(path, scope))
    .filter((path) => {
      const node = nodeOf(contract, path);
      return node?.children.size === 0 || node?.command?.params?.some(({ name }) => name !== "--help");
    });
}

export function paramOf(
  contract: Contract,
  command: string,
  name: string,
): (Shape & Partial<Param>) | undefined {
  const [head = "", ...keys] = name.split(".");
  if (contract.form !== "argv")
    return shapeAt(inputShape(findCommand(contract, command)), [head, ...keys], contract);
  const node = nodeOf(contract, command);
  if (name.startsWith("#")) return node?.positionals[Number(name.slice(1)) - 1];
  const flag = node?.flags.get(head);
  return node?.flags.get(name) ?? (flag && keys.length > 0 ? shapeAt(flag, keys, contract) : undefined);
}

/** The command above this one that takes the flag, where this one does not: `--profile` before `deploy list`. */
export function ownerAbove(contract: Contract, command: string, flag: string): string | undefined {
  if (contract.form !== "argv" || paramOf(contract, command, flag)) return undefined;
  const words = pathWords(command);
  return words
    .map((_, depth) => words.slice(0, depth).join(" "))
    .findLast((path) => nodeOf(contract, path)?.flags.has(flag));
}

/** The names that the contract lists beside this one, and whether they are all there are. */
export function namesBeside(
  contract: Contract,
  command: string,
  name: string,
): { names: string[]; complete: boolean } {
  const parent = name.slice(0, Math.max(name.lastIndexOf("."), 0));
  if (contract.form === "argv" && !parent) {
    const node = nodeOf(contract, command);
    const names = new Set([...(node?.flags.values() ?? [])].map((param) => param.name));
    return { names: [...names], complete: node?.command?.complete === true };
  }
  const shape = parent ? paramOf(contract, command, parent) : inputShape(findCommand(contract, command));
  const names = (shape?.fields ?? []).map((field) => (parent ? `${parent}.${field.name}` : field.name));
  return { names, complete: shape?.complete === true };
}

/** The values that a parameter or its items may take, where the contract lists them. */
export function listedValues(contract: Contract, command: string, name: string): string[] | undefined {
  const param = paramOf(contract, command, name);
  const shape = param && resolveShape(param, contract);
  return (shape?.values ?? (shape?.items && resolveShape(shape.items, contract).values))?.map(String);
}
