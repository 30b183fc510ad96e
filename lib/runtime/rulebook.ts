import { compareText } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import type { Bundle } from "./bundle.ts";
import { pathWords } from "./commands.ts";
import type { Contract } from "./contract.ts";
import type { Environment } from "./decision.ts";
import { type Filing, fileRule } from "./filing.ts";
import type { Rule, RuleType } from "./rule.ts";
import { eachSource } from "./sources.ts";

export interface Entry<R extends Rule = Rule> {
  rule: R;
  /** Words in the command path that the rule names. */
  depth: number;
  detail: number;
}

/** The rules of one command path, filed by what a call must hold for them to matter. */
export interface Shelf {
  depth: number;
  entries: Map<string, Entry[]>;
  types: Set<RuleType>;
  /** Every parameter path that a rule names, and every beginning of one, with the types of those rules. */
  sites: Map<string, Set<RuleType>>;
  /** Whether each flag that a rule names takes a value; null where the rules do not tell. */
  flags: Map<string, boolean | null>;
  /** The flags that each aliased flag may become. */
  aliases: Map<string, Set<string>>;
}

export interface ToolRules {
  contract: Contract | undefined;
  accepted: Set<string>;
  /** Rules wait here until their tool is first called, since a hook starts afresh for every call of any tool. */
  unfiled: Rule[];
  /** They then wait here, by the first word of their path, for a call that has it. */
  waiting: Map<string, (() => Rule[])[]>;
  shelves: Map<string, Shelf>;
  /** Every command path that a rule names, and every beginning of one. */
  commands: Set<string>;
  /** The paths with a hole, such as `GET /pages/{id}`. */
  routes: string[];
  depth: number;
}

export interface Rulebook {
  tools: Map<string, ToolRules>;
  /** Tools by another name, or by project and name. */
  names: Map<string, string>;
  /** Aliases of a tool's name, by the wrong name. */
  renames: Map<string, Entry[]>;
}

const TYPE_ORDER = ["reshape", "alias", "ignore", "normalize", "coerce"];

/** The most specific first. Ids settle what is left, so that the order of the file never does. */
export function bySpecificity(a: Entry, b: Entry): number {
  const facts = ({ rule }: Entry): number => Object.values(rule.when ?? {}).filter(Boolean).length;
  return (
    b.depth - a.depth ||
    facts(b) - facts(a) ||
    TYPE_ORDER.indexOf(a.rule.type) - TYPE_ORDER.indexOf(b.rule.type) ||
    b.detail - a.detail ||
    compareText(a.rule.id, b.rule.id)
  );
}

function obtain<V>(map: Map<string, V>, key: string, create: () => V): V {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

function toolIn(book: Rulebook, name: string): ToolRules {
  const create = (): ToolRules => ({
    contract: undefined,
    accepted: new Set(),
    unfiled: [],
    waiting: new Map(),
    shelves: new Map(),
    commands: new Set(),
    routes: [],
    depth: 0,
  });
  return obtain(book.tools, name, create);
}

function beginnings(parts: readonly string[], separator: string): string[] {
  return parts.map((_, at) => parts.slice(0, at + 1).join(separator));
}

function shelfIn(tool: ToolRules, path: string): Shelf {
  return obtain(tool.shelves, path, () => {
    const words = pathWords(path);
    for (const command of beginnings(words, " ")) tool.commands.add(command);
    if (path.includes("{")) tool.routes.push(path);
    tool.depth = Math.max(tool.depth, words.length);
    return {
      depth: words.length,
      entries: new Map(),
      types: new Set(),
      sites: new Map(),
      flags: new Map(),
      aliases: new Map(),
    };
  });
}

function shelve(tool: ToolRules, rule: Rule, filing: Filing): void {
  const shelf = shelfIn(tool, filing.path);
  const entry = { rule, depth: shelf.depth, detail: filing.detail };
  shelf.types.add(rule.type);
  for (const key of new Set(filing.keys)) obtain(shelf.entries, key, () => []).push(entry);
  for (const site of beginnings(filing.site?.split(".") ?? [], "."))
    obtain(shelf.sites, site, () => new Set()).add(rule.type);
  for (const [name, valued] of filing.flags) {
    const known = shelf.flags.get(name) ?? null;
    // Where rules disagree the flag takes a value, whichever came first.
    shelf.flags.set(name, known === null ? valued : known || (valued ?? false));
  }
  if (rule.type === "alias" && rule.of === "param")
    obtain(shelf.aliases, rule.from, () => new Set()).add(rule.to);
}

function compile(bundle: Bundle): Rulebook {
  const book: Rulebook = { tools: new Map(), names: new Map(), renames: new Map() };
  for (const { name, names = [], contract, accepted } of bundle.tools) {
    Object.assign(toolIn(book, name), { contract, accepted: new Set(accepted) });
    for (const other of names) book.names.set(`${other.project ?? ""}\0${other.name}`, name);
  }
  for (const rule of bundle.rules) {
    toolIn(book, rule.tool).unfiled.push(rule);
    if (rule.type !== "alias" || rule.of !== "tool") continue;
    for (const single of eachSource(rule)) {
      const entry = { rule: single, depth: pathWords(rule.command).length, detail: 0 };
      obtain(book.renames, single.from, () => []).push(entry);
    }
  }
  return book;
}

export const rulebookOf = perObject(compile);

/** The first word of a path or a template; "" where that does not show the first word of a command. */
const leadOf = (text = ""): string => /^\w[\w:.-]*(?= |$)/.exec(text)?.[0] ?? "";

function sortOut(tool: ToolRules, rule: Rule): void {
  const wait = (path: string | undefined, rules: () => Rule[]): number =>
    obtain(tool.waiting, leadOf(path), () => []).push(rules);
  const sourcesArePaths = rule.type === "reshape" || (rule.type === "alias" && rule.of !== "param");
  if (!sourcesArePaths) return void wait(rule.command, () => eachSource(rule));
  for (const from of [rule.from, ...(rule.also ?? [])]) {
    const path =
      typeof from !== "string"
        ? (from.name ?? rule.command)
        : (rule.type === "reshape" && rule.command) || from;
    wait(path, () => [{ ...rule, from, also: undefined } as Rule]);
  }
}

/** Shelves the rules of the commands that begin as this one does. */
export function opened(tool: ToolRules, command: string | undefined): ToolRules {
  if (tool.waiting.size === 0) return tool;
  const lead = leadOf(command);
  for (const rule of tool.waiting.get(lead)?.flatMap((rules) => rules()) ?? [])
    shelve(tool, rule, fileRule(rule));
  tool.waiting.delete(lead);
  return tool;
}

/** Whether some rule names this command path, or one beneath it. */
export const namesCommand = (tool: ToolRules, path: string): boolean => opened(tool, path).commands.has(path);

export function findTool(book: Rulebook, name: string, { project }: Environment): ToolRules | undefined {
  const local = project ? book.names.get(`${project}\0${name}`) : undefined;
  const tool = book.tools.get(book.names.size === 0 ? name : (local ?? book.names.get(`\0${name}`) ?? name));
  if (tool?.unfiled.length) {
    for (const rule of tool.unfiled.splice(0)) sortOut(tool, rule);
    opened(tool, "");
  }
  return tool;
}

/** The shelves that serve a command, the longest path first. */
export function shelvesFor(tool: ToolRules, words: readonly string[]): Shelf[] {
  const shelves: Shelf[] = [];
  opened(tool, words[0]);
  for (let depth = Math.min(words.length, tool.depth); depth >= 0; depth--) {
    const shelf = tool.shelves.get(words.slice(0, depth).join(" "));
    // A single word with a space in it is no command path.
    if (shelf?.depth === depth) shelves.push(shelf);
  }
  return shelves;
}
