import type { CommandContract } from "../../runtime/contract.ts";
import { splitWords } from "./flags.ts";
import { plainLines, rowsOf, withTagsJoined } from "./lines.ts";
import { readOverview } from "./overview.ts";
import { pageOfOverview } from "./overview-page.ts";
import { describedFlags, flagsOf, mentionedFlags, positionalsOf } from "./params.ts";
import { listedCommands } from "./subcommands.ts";
import { findUsage, readSynopsis, standsForCommand, type Usage } from "./usage.ts";

/** One help text. */
export interface HelpPage {
  /** The parser that generated it; "other" for text that a person may have written, or "vouched" if that is said to be complete. */
  style: string;
  /** The program that its usage line names. */
  program: string | null;
  command: CommandContract;
  children: CommandContract[];
  /** The paths of the children that it describes in full. */
  inFull?: string[];
}

interface Source {
  tool: string;
  /** The command path, should the text have no usage line. */
  path: readonly string[];
  /** Nothing is known to have cut or filtered the text. */
  whole: boolean;
  /** A person says that the text, if it was written by hand, leaves nothing out. */
  complete?: boolean;
}

const STYLES: [string, RegExp][] = [
  ["argparse", /^usage: [^\n[]{1,200}\s{1,200}\[-h\]|show this help message and exit/m],
  ["click", /Show this message and\b/],
  ["commander", /display help for command/],
  ["yargs", /Show help {1,200}\[boolean\]/],
  ["clap", /--help\s{1,200}Print help/],
  ["cobra", /--help {1,200}(help for |Show help for command)/],
  ["oclif", /^USAGE\n {2}\$ /m],
  ["cac", /^Usage:\n {2}\$ /m],
  ["go", /^Usage of \S{1,200}:$/m],
];

const CUT = /…\[cut \d|\[\.\.\.\]$|(lines|characters|chars|tokens|output) truncated|^ {0,8}(\.\.\.|…)$/im;
const MORE_FLAGS =
  /\b(common(ly used)?|basic|most used) (options|flags)|--help[- =](all|full)|\w options" for a list/i;
const MORE_COMMANDS =
  /common(ly used)? (\w+ )?commands|(see|list) all commands|\b(plugin|extension|alias)(s|es)?\b(?!:)|^ {1,8}\.\.\. /im;

function aliasesOf(lines: readonly string[], usage: Usage | null): string[] | undefined {
  const path = usage?.path ?? [];
  const at = lines.findIndex((line) => /^alias(es)?(:|$)/i.test(line));
  const listed = at < 0 ? "" : lines[at]?.replace(/^\w+:?/, "") || (lines[at + 1] ?? "");
  const parent = [usage?.program, ...path.slice(0, -1), ""].join(" ");
  const piped = /^Usage: [\w -]{1,200}\|([\w-]+)/.exec(lines[usage?.start ?? 0] ?? "")?.[1] ?? [];
  const aliases = [...listed.split(",").map((name) => name.trim().replace(parent, "")), piped]
    .flat()
    .filter((name) => /^[\w-]+$/.test(name) && name !== path.at(-1));
  return aliases.length > 0 && path.length > 0 ? aliases : undefined;
}

/** Some parsers end with a known line, whose absence shows that the text was cut. */
function endsProperly(style: string, text: string, hasChildren: boolean): boolean {
  if (style === "commander" && hasChildren) return /^ +help \[command\]/m.test(text);
  if (style === "cobra" && hasChildren) return /for more information about a command/.test(text);
  if (style === "cobra" && text.includes("Show help for command")) return text.includes("LEARN MORE");
  return text.split("╭").length === text.split("╰").length;
}

function styleOf(lines: readonly string[], usage: Usage | null, { complete }: Source): string {
  const text = lines.join("\n");
  const signed = STYLES.find(([, sign]) => sign.test(text))?.[0];
  const isLookalike = signed === "argparse" && !lines[usage?.start ?? -1]?.startsWith("usage: ");
  return signed && !isLookalike ? signed : complete ? "vouched" : "other";
}

export function readHelpPage(raw: string, source: Source): HelpPage | null {
  const lines = plainLines(raw);
  const usage = findUsage(lines, source.tool);
  const style = styleOf(lines, usage, source);
  const overview =
    ["other", "vouched"].includes(style) &&
    readOverview(lines, usage, source.tool, [...(usage?.path ?? source.path)], style === "vouched");
  return overview
    ? pageOfOverview(
        overview,
        lines,
        usage?.program || null,
        style,
        source.whole && !CUT.test(lines.join("\n")),
      )
    : pageOfCommand(raw, lines, usage, style, source);
}

/** A page that describes one command, and at most names those beneath it. */
function pageOfCommand(
  raw: string,
  lines: string[],
  usage: Usage | null,
  style: string,
  source: Source,
): HelpPage | null {
  const text = lines.join("\n");
  const forms = usage?.forms ?? [];
  const body = usage ? lines.toSpliced(usage.start, usage.end - usage.start, "") : lines;
  const rows = rowsOf(style === "yargs" ? withTagsJoined(body) : body);
  const described = describedFlags(rows, style);
  const synopses = forms.map((form) => readSynopsis(form ?? [], style, described));
  const npmFlags = splitWords(body.filter((line) => line.startsWith("[-")).join(" ")) ?? [];
  const flags = flagsOf(
    rows,
    npmFlags.length > 0 ? [...synopses, readSynopsis(npmFlags, style)] : synopses,
    style,
  );
  if (style === "vouched") flags.push(...mentionedFlags(lines, flags));
  const path = usage?.path ?? source.path;
  const program = usage?.program || null;

  const offered = forms.length > 1 ? forms.flatMap((form) => form?.[0]?.match(/^[a-z][a-z-]*$/) ?? []) : [];
  const choices = synopses[0]?.subcommands ?? [];
  const listed = listedCommands(rows, lines, program ?? source.tool, path);
  const names = new Set(listed.flatMap((child) => [child.path, ...(child.aliases ?? [])]));
  const unlisted = [...choices, ...(offered.length === forms.length ? offered : [])];
  const children = [
    ...listed,
    ...[...new Set(unlisted)].flatMap((name) => (names.has(name) ? [] : { path: name })),
  ];
  if (!usage && flags.length < 2 && children.length < 2) return null;

  // Argparse's usage block lists everything by itself, once something is seen to follow it.
  const after = usage && raw.trimEnd().split("\n").length > usage.end ? lines[usage.end] : undefined;
  const closed = style === "argparse" && (after === "" || after?.includes(": error: ") === true);
  const intact = forms.every(Boolean) && forms.length > 0 && !CUT.test(text);
  const whole = source.whole && endsProperly(style, style === "click" ? raw : text, children.length > 0);
  const generated = intact && style !== "other" && (style === "argparse" ? closed : whole);
  const abridged = style === "argparse" ? synopses[0]?.abridged : MORE_FLAGS.test(text);
  const group = children.length > 0 && forms.some((form) => form?.some(standsForCommand));
  const positionals = group || choices.length > 0 ? [] : positionalsOf(synopses, rows, style);
  // Beside commands, an argument cannot be told from an alias that the text leaves out.
  const ownArguments = positionals.length > 0 || (choices.length > 0 && synopses[0]?.positionals.length);
  // What `run [ARGS]...` does not know may be meant for the program that it runs.
  const rest = synopses[0]?.positionals.at(-1);
  const handsOn =
    (style === "argparse" && choices.length === 0 && forms[0]?.at(-1) === "...") ||
    (positionals.length > 0 &&
      rest?.repeats &&
      /(^|[-_])(arg[sv]?|arguments?|command|cmd)$/i.test(rest.name));
  const lacksCommands = style === "vouched" && !group && forms.some((form) => form?.some(standsForCommand));
  // A group of yargs's shows its bare path for a usage.
  const listsCommands = group || (style === "yargs" && children.length > 0);
  const allCommands = style === "argparse" ? choices.length > 0 : listsCommands && !MORE_COMMANDS.test(text);
  const inherited = ["commander", "yargs", "cac", "vouched"].includes(style) && children.length > 0;
  const params = [...flags.map((flag) => (inherited ? { ...flag, inherited } : flag)), ...positionals];
  const prefix = path.map((word) => `${word} `).join("");
  return {
    style,
    program,
    command: {
      path: path.join(" "),
      aliases: aliasesOf(lines, usage),
      params,
      complete:
        generated && !abridged && !lacksCommands && !handsOn && !(children.length > 0 && ownArguments),
      subcommandsComplete: generated && allCommands && !ownArguments,
    },
    children: children.map((child) => ({ ...child, path: prefix + child.path })),
  };
}
