import { perObject } from "../memo.ts";
import type { CommandContract, Contract, Param, Shape } from "./contract.ts";

/** A contract's command, linked to those around it. */
export interface CommandNode {
  path: string;
  /** Null for a group that the contract only implies, by listing a command beneath it. */
  command: CommandContract | null;
  /** By every real spelling. */
  children: Map<string, CommandNode>;
  /** By every real spelling, the inherited ones included. */
  flags: Map<string, Param>;
  positionals: Param[];
  /** Takes the further values of a flag that has several. */
  spill?: Param;
}

/** The name of a positional parameter that is no argument, but room for `b` in `--tags a b`. */
export const SPILL = "more values";

export function pathWords(path: string | undefined): string[] {
  if (!path) return [];
  return path.includes(" ") ? path.split(" ") : [path];
}

/** Whether a command is `scope` or lies beneath it. */
export function isWithin(path: string, scope: string | undefined): boolean {
  return !scope || path === scope || path.startsWith(`${scope} `);
}

export const spellings = (param: Param): string[] => [param.name, ...(param.aliases ?? [])];

export function emptyNode(path: string): CommandNode {
  return { path, command: null, children: new Map(), flags: new Map(), positionals: [] };
}

function addCommand(root: CommandNode, command: CommandContract): void {
  let [parent, node] = [root, root];
  for (const word of pathWords(command.path)) {
    parent = node;
    const path = parent.path ? `${parent.path} ${word}` : word;
    const known = parent.children.get(word);
    node = known?.path === path ? known : emptyNode(path);
    if (node !== known) {
      node.flags = new Map([...parent.flags].filter(([, param]) => param.inherited));
      parent.children.set(word, node);
    }
  }
  node.command = command;
  for (const alias of command.aliases ?? []) {
    if (node !== root && !parent.children.has(alias)) parent.children.set(alias, node);
  }
  for (const param of command.params ?? []) {
    if (param.name === SPILL) node.spill = param;
    else if (param.position !== undefined) node.positionals.push(param);
    else for (const name of spellings(param)) node.flags.set(name, param);
  }
  node.positionals.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
}

export const commandTree = perObject((contract: Contract): CommandNode => {
  const root = emptyNode("");
  // Parents first, so that their flags are there to inherit.
  for (const command of contract.commands.toSorted((a, b) => a.path.length - b.path.length)) {
    addCommand(root, command);
  }
  return root;
});

/** The route, such as `GET /pages/{id}`, that a request's `GET /pages/7` belongs to. */
export function findRoute(name: string, routes: readonly string[]): string | undefined {
  if (routes.length === 0) return undefined;
  const segments = name.split("/");
  const holes = (route: string): number => route.split("{").length;
  return routes
    .filter((route) => {
      const wanted = route.split("/");
      const fits = (part: string, at: number): boolean =>
        part === segments[at] || (part.startsWith("{") && part.endsWith("}") && segments[at] !== "");
      return wanted.length === segments.length && wanted.every(fits);
    })
    .sort((a, b) => holes(a) - holes(b) || (a < b ? -1 : 1))[0];
}

/** The command with this path, under any real spelling. */
export function findCommand(contract: Contract, name: string): CommandContract | null {
  let node: CommandNode | undefined = commandTree(contract);
  for (const word of pathWords(name)) node = node?.children.get(word);
  if (node?.command || contract.form !== "http") return node?.command ?? null;
  const paths = contract.commands.map((command) => command.path);
  const route = findRoute(name, paths);
  return contract.commands.find((command) => command.path === route) ?? null;
}

const MAX_REFS = 8;

/** Follows `ref`. What the referring shape says itself wins. */
export function resolveShape(shape: Shape, contract: Contract | undefined): Shape {
  const types = contract?.types ?? {};
  let resolved = shape;
  for (let hops = 0; resolved.ref !== undefined && hops < MAX_REFS; hops++) {
    const { ref, ...own } = resolved;
    resolved = { ...(Object.hasOwn(types, ref) ? types[ref] : {}), ...own };
  }
  return resolved;
}

/** A command's parameters as the shape of its JSON input. */
export function inputShape(command: CommandContract | null): Shape {
  return command?.params ? { type: "object", fields: command.params, complete: command.complete } : {};
}

export function findField(shape: Shape, key: string): Param | undefined {
  return shape.fields?.find((field) => field.name === key || field.aliases?.includes(key));
}

/** The shape at a path inside another, where the contract knows it. */
export function shapeAt(
  root: Shape,
  keys: readonly string[],
  contract: Contract | undefined,
): Shape | undefined {
  let shape = resolveShape(root, contract);
  for (const key of keys) {
    const list = shape.type === "array" || shape.items !== undefined;
    const items = list && shape.items ? resolveShape(shape.items, contract) : undefined;
    const next = list && /^(\d+|\*)$/.test(key) ? items : findField(items ?? shape, key);
    if (!next) return undefined;
    shape = resolveShape(next, contract);
  }
  return shape;
}
