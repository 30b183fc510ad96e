import { compareText } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import type { Bundle } from "./bundle.ts";
import { pathWords } from "./commands.ts";
import type { Contract } from "./contract.ts";
import type { Environment } from "./decision.ts";
import { fileRule } from "./filing.ts";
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
  sites: Map<string, RuleType[]>;
  /** Whether each flag that a rule names takes a value; null where the rules do not tell. */
  flags: Map<string, boolean | null>;
  /** What each aliased flag becomes; of several, the first by the alphabet. */
  aliases: Map<string, string>;
}

/** A rule that is not filed yet: one of its sources, or all. `rest` is what its path or template has yet to pass. */
type Waiting = { rule: Rule; from?: unknown; rest: string };

/** A command path that some rule names, or the beginning of one. */
interface Branch {
  /** Rules move on only when a call comes this way, since a hook or a wrapper starts afresh for every call. */
  waiting: Waiting[];
  children?: Map<string, Branch>;
  shelf?: Shelf;
}

export interface ToolRules {
  contract: Contract | undefined;
  accepted: Set<string>;
  root: Branch;
  /** The paths with a hole, such as `GET /pages/{id}`. */
  routes: string[];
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
  return map.get(key) ?? (map.set(key, create()).get(key) as V);
}

function append<V>(map: Map<string, V[]>, key: string, value: V): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

const newBranch = (): Branch => ({ waiting: [] });

const newTool = (): ToolRules => ({
  contract: undefined,
  accepted: new Set(),
  root: newBranch(),
  routes: [],
});

const toolIn = (book: Rulebook, name: string): ToolRules => obtain(book.tools, name, newTool);

function childOf(branch: Branch, word: string): Branch {
  branch.children ??= new Map();
  return obtain(branch.children, word, newBranch);
}

function shelfIn(tool: ToolRules, path: string): Shelf {
  const words = pathWords(path);
  const branch = words.reduce(childOf, tool.root);
  if (!branch.shelf && path.includes("{")) tool.routes.push(path);
  branch.shelf ??= {
    depth: words.length,
    entries: new Map(),
    types: new Set(),
    sites: new Map(),
    flags: new Map(),
    aliases: new Map(),
  };
  return branch.shelf;
}

function shelve(tool: ToolRules, rule: Rule): void {
  const { path, keys, site, flags, detail } = fileRule(rule);
  const shelf = shelfIn(tool, path);
  const entry = { rule, depth: shelf.depth, detail };
  shelf.types.add(rule.type);
  for (const key of keys) append(shelf.entries, key, entry);
  for (let place = site; place !== undefined; ) {
    if (!shelf.sites.get(place)?.includes(rule.type)) append(shelf.sites, place, rule.type);
    place = place.includes(".") ? place.slice(0, place.lastIndexOf(".")) : undefined;
  }
  for (const { 0: name, 1: valued } of flags) {
    const known = shelf.flags.get(name) ?? null;
    // Where rules disagree the flag takes a value, whichever came first.
    shelf.flags.set(name, known === null ? valued : known || (valued ?? false));
  }
  if (rule.type === "alias" && rule.of === "param" && rule.to <= (shelf.aliases.get(rule.from) ?? rule.to))
    shelf.aliases.set(rule.from, rule.to);
}

function compile(bundle: Bundle): Rulebook {
  const book: Rulebook = { tools: new Map(), names: new Map(), renames: new Map() };
  for (const { name, names = [], contract, accepted } of bundle.tools) {
    Object.assign(toolIn(book, name), { contract, accepted: new Set(accepted) });
    for (const other of names) book.names.set(`${other.project ?? ""}\0${other.name}`, name);
  }
  for (const rule of bundle.rules) {
    toolIn(book, rule.tool).root.waiting.push({ rule, rest: rule.command ?? "" });
    if (rule.type !== "alias" || rule.of !== "tool") continue;
    for (const single of eachSource(rule)) {
      const entry = { rule: single, depth: pathWords(rule.command).length, detail: 0 };
      append(book.renames, single.from, entry);
    }
  }
  return book;
}

export const rulebookOf = perObject(compile);

/** The first word of a path or a template, where that is surely a word of a command. */
const LEAD = /^\w[\w:.-]*(?= |$)/;

function pass(tool: ToolRules, branch: Branch, rule: Rule, from: unknown, rest: string): void {
  const lead = rest && LEAD.exec(rest)?.[0];
  if (lead) childOf(branch, lead).waiting.push({ rule, from, rest: rest.slice(lead.length + 1) });
  else if (from !== undefined) shelve(tool, { ...rule, from, also: undefined } as Rule);
  else if (!("also" in rule)) shelve(tool, rule);
  else for (const single of eachSource(rule)) shelve(tool, single);
}

/** Shelves the rules that have arrived, and sends the others one word further. */
function open(tool: ToolRules, branch: Branch): void {
  for (const { rule, from, rest } of branch.waiting.splice(0)) {
    const sourcesArePaths = rule.type === "reshape" || (rule.type === "alias" && rule.of !== "param");
    if (branch !== tool.root || !sourcesArePaths) pass(tool, branch, rule, from, rest);
    else {
      const scope = rule.type === "reshape" && rest ? `${rest} ` : "";
      for (const one of [rule.from, ...(rule.also ?? [])])
        pass(tool, branch, rule, one, typeof one === "string" ? scope + one : (one.name ?? rest));
    }
  }
}

/** The branches that the words lead through, as far as any rule goes. */
function branchesOf(tool: ToolRules, words: readonly string[]): Branch[] {
  const branches: Branch[] = [];
  for (let branch: Branch | undefined = tool.root; branch; ) {
    if (branch.waiting.length > 0) open(tool, branch);
    const word: string | undefined = words[branches.push(branch) - 1];
    branch = word === undefined ? word : branch.children?.get(word);
  }
  return branches;
}

/** Whether some rule names this command path, or one beneath it. */
export const namesCommand = (tool: ToolRules, words: readonly string[]): boolean =>
  branchesOf(tool, words).length > words.length;

export function findTool(book: Rulebook, name: string, { project }: Environment): ToolRules | undefined {
  const local = project ? book.names.get(`${project}\0${name}`) : undefined;
  return book.tools.get(book.names.size === 0 ? name : (local ?? book.names.get(`\0${name}`) ?? name));
}

/** The shelves that serve a command, the longest path first. */
export function shelvesFor(tool: ToolRules, words: readonly string[]): Shelf[] {
  const shelves: Shelf[] = [];
  for (const { shelf } of branchesOf(tool, words).reverse()) if (shelf) shelves.push(shelf);
  return shelves;
}

/** Whether some rule names exactly this command path. */
export function hasShelf(tool: ToolRules, path: string): boolean {
  const words = pathWords(path);
  return shelvesFor(tool, words)[0]?.depth === words.length;
}
