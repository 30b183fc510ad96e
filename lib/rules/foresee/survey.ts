import type { Scalar } from "../../calls/json.ts";
import { deedInProse } from "../../lexicon/deeds.ts";
import { IDENTIFIERS } from "../../lexicon/parameters.ts";
import { SAYS, type Setting } from "../../lexicon/signs.ts";
import { isThing } from "../../lexicon/things.ts";
import { VIEWS, verbOf, verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf, singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import { type CommandNode, resolveShape } from "../../runtime/commands.ts";
import type { Contract, Param } from "../../runtime/contract.ts";
import { commandsUnder, nodeOf } from "../interface.ts";
import { scoped } from "../paths.ts";

export const stemKey = (name: string): string => stemsIn(name).join("-");
export const singularKey = (key: string): string => key.replace(/[^-]+$/, singular);

/** Parameters that stand side by side: a command's own, or the fields of one of its objects. */
export interface Site extends Setting {
  /** The fields that confine a rule to it. */
  scope: { tool: string; command?: string };
  /** What rules write before a name: `input.`, `files.*.`. */
  prefix: string;
  complete: boolean;
  /** What the command, or the object, is about. */
  nouns: string[];
  /** The thing that its first required input identifies, where that says so. */
  subject: string | undefined;
}

/** What is read once from a contract. */
export interface Survey {
  tool: string;
  contract: Contract;
  argv: boolean;
  commands: CommandNode[];
  sites: Site[];
  sitesByCommand: Map<string, Site[]>;
  /** The words of its commands that are no verbs, in the singular. */
  nouns: Set<string>;
  /** Where each parameter is, by its `stemKey`. */
  sitesOf: Map<string, { site: Site; name: string }[]>;
  /** A key as a model may write it: in the tool's own style, and in the usual one. */
  spell(key: string): string[];
  spellTool(key: string): string[];
}

const MAX_DEPTH = 2;
const OWN = /^--?(h|help|version)$/;

const nounsOf = (name: string): string[] =>
  stemsIn(name).filter((word) => !verbOf(word) && !/^(to|from|for|of|by|in|on)$/.test(word));

function withInner(site: Site, contract: Contract, depth: number): Site[] {
  const inner = (depth < MAX_DEPTH ? site.named : []).flatMap((param) => {
    const holder = param.items ? resolveShape(param.items, contract) : param;
    // A filter's fields are comparisons, of which a schema may have thousands.
    if (!holder.fields || (contract.form === "graphql" && param.name !== "input")) return [];
    const held = {
      ...site,
      prefix: `${site.prefix}${param.name}.${param.items ? "*." : ""}`,
      named: resolved(holder.fields, contract),
      positionals: [],
      complete: holder.complete === true,
      nouns: param.items || isThing(keyOf(param.name)) ? nounsOf(param.name) : site.nouns,
      subject: undefined,
    };
    return withInner(held, contract, depth + 1);
  });
  return [site, ...inner];
}

/** A name with a dot or a brace in it could not be written in a rule. */
const resolved = (params: Param[], contract: Contract): Param[] =>
  params
    .filter(({ name }) => /^[\w-]+$/.test(name) && !OWN.test(name))
    .map((param) => ({ ...param, ...resolveShape(param, contract) }));

function subjectOf(params: Param[]): string | undefined {
  const said = params
    .filter(({ required }) => required)
    .map(({ name, summary = "", position }) => {
      const [first = "", second] = stemsIn(
        IDENTIFIERS.has(keyOf(name)) ? summary.replace(/^the |'s/gi, "") : name,
      );
      return (second ? IDENTIFIERS.has(second) : position === 0) ? first : undefined;
    });
  return said.find((word) => word && !IDENTIFIERS.has(word) && !/^(name|path|text|query)$/.test(word));
}

/** `hire ledger` shows something, and so does what is described as "All boats" or "Which berths are free". */
const viewed = (path: string, command: CommandNode["command"]): "read" | undefined =>
  command?.summary &&
  (VIEWS.has(wordsIn(path).at(-1) ?? "") || SAYS.showsMany.test(command.summary)) &&
  !/^\w+ an? /.test(command.summary)
    ? "read"
    : undefined;

function siteOf({ path, command, flags, positionals }: CommandNode, contract: Contract, tool: string): Site {
  const said = verbOf((command && deedInProse(command)?.verb) ?? wordsIn(command?.summary ?? "")[0] ?? "");
  const web = contract.form === "http" || contract.form === "graphql";
  return {
    command: path,
    scope: { tool, ...scoped(path) },
    prefix: "",
    named: resolved([...new Set(flags.values())], contract),
    positionals,
    complete: command?.complete === true,
    nouns: nounsOf(path.replace(/^(query|mutation|[A-Z]+) |\{\w+\}/g, "")),
    subject: subjectOf([...positionals, ...flags.values()]),
    reads:
      (web && /^(GET|query) /.test(path)) ||
      (said !== "add" &&
        !/^records? /i.test(command?.summary ?? "") &&
        (verbOfCommand(path) ?? said ?? viewed(path, command)) === "read") ||
      (verbOfCommand(path) === "act" && /^(list|show)s? /i.test(command?.summary ?? "")),
  };
}

/** A help text may explain a flag's codes on one command only. */
function explainAlike(sites: Site[]): void {
  const listed = sites.flatMap(({ named }) => named.filter(({ values }) => values));
  for (const same of groupBy(listed, ({ name, values }) => `${name} ${values}`).values()) {
    const { summary, details } = same.find((param) => param.summary) ?? {};
    for (const param of same) if (!param.summary) Object.assign(param, { summary, details });
  }
}

/** To complete what can be merged is to merge it, and closing would throw it away. */
export const abandons = (state: Scalar, { nouns }: Site, { commands }: Survey): boolean =>
  keyOf(`${state}`) === "closed" &&
  commands.some(({ path }) => /merge/i.test(path) && nouns.every((noun) => stemsIn(path).includes(noun)));

const camel = (key: string): string => key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
const snake = (key: string): string => key.replaceAll("-", "_");

/** How most of these names join their words, if any has several. */
function styleOf(names: string[]): ((key: string) => string) | undefined {
  const styles = [(key: string): string => key, snake, camel];
  const counts = styles.map(
    (style) => names.filter((name) => wordsIn(name).length > 1 && style(keyOf(name)) === name).length,
  );
  return counts.some(Boolean) ? styles[counts.indexOf(Math.max(...counts))] : undefined;
}

export function surveyOf(tool: string, contract: Contract): Survey {
  const argv = contract.form === "argv";
  const commands = commandsUnder(contract, "")
    .filter((path) => !/(^| )(help|completions?)( |$)/.test(path) && (argv || path !== ""))
    .flatMap((path) => nodeOf(contract, path) ?? []);
  // A parent's own flags are given before a subcommand, which a rule's scope cannot tell.
  const leaves = commands.filter(({ children }) => children.size === 0);
  const sites = leaves.flatMap((node) =>
    withInner(siteOf(node, contract, tool), contract, argv ? MAX_DEPTH : 0),
  );
  explainAlike(sites);
  const all = sites.flatMap((site) => site.named.map(({ name }) => ({ site, name })));
  const own = styleOf(all.map(({ name }) => name.replace(/^--/, "")));
  const toolStyle = styleOf(leaves.map(({ path }) => path)) ?? snake;
  return {
    tool,
    contract,
    argv,
    commands: leaves,
    sites,
    sitesByCommand: groupBy(sites, ({ command }) => command),
    nouns: new Set(
      sites.flatMap((site) => (site.prefix ? [] : [...site.nouns, ...(site.subject ? [site.subject] : [])])),
    ),
    sitesOf: groupBy(all, ({ name }) => stemKey(name)),
    spellTool: (key) => [...new Set([toolStyle(key), snake(key)])],
    spell(key) {
      if (key.startsWith("-")) return argv ? [key] : [];
      const usual = argv ? key : contract.form === "graphql" ? camel(key) : snake(key);
      return [...new Set([own?.(key) ?? usual, usual])].map((name) => (argv ? `--${name}` : name));
    },
  };
}
