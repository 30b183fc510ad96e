import { undashed } from "../lexicon/words.ts";
import { summarizeRule } from "../rules/describe.ts";
import { lastWordOf } from "../rules/paths.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { cobraFile } from "./native-cobra.ts";
import { type NativeRule, parentOf, type Skipped, sortByNativeForm } from "./native-form.ts";

export const NATIVE_LIBRARIES = ["clap", "commander", "argparse", "click", "cobra"] as const;
export type NativeLibrary = (typeof NATIVE_LIBRARIES)[number];

export interface NativeExport {
  code: string;
  /** The rules that have no native form, and so must stay. */
  skipped: Skipped[];
}

interface Writer {
  comment: string;
  /** Where the code goes, given the name of the command. */
  place: string;
  flag(from: string, to: string): string;
  command(from: string, to: string): string;
  values(flag: string, pairs: [string, string][], list: boolean): string;
}

/** A JSON string is a Python string too. */
const text = (value: string): string => JSON.stringify(value);
const rust = (value: string): string =>
  `"${value.replace(/["\\]/g, "\\$&").replace(/[\p{C}\u2028\u2029]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`)}"`;
const lowered = (pairs: [string, string][]): string =>
  JSON.stringify(pairs.map(([from, to]) => [from.toLowerCase(), to]));
const pythonMapping = (list: boolean): string =>
  list
    ? '",".join(words.get(word.lower(), word) for word in text.split(","))'
    : "words.get(text.lower(), text)";
const clickOption = (flag: string): string =>
  `parser._${flag.startsWith("--") ? "long" : "short"}_opt[${text(flag)}]`;

/** By default clap ignores the case of ASCII letters only, so other capitals need an alias of their own. */
const clapSpellings = (word: string): string[] => [
  ...new Set([word.toLowerCase(), word.replace(/[A-Z]/g, (letter) => letter.toLowerCase())]),
];

const WRITERS: Record<Exclude<NativeLibrary, "cobra">, Writer> = {
  clap: {
    comment: "//",
    place: "add the attributes to the definition of",
    flag: (from, to) =>
      `// On the field for ${to}:\n#[arg(${from.startsWith("--") ? `alias = ${rust(undashed(from))}` : `short_alias = '${undashed(from)}'`})]`,
    command: (from, to) => `// On the variant for ${to}:\n#[command(alias = ${rust(from)})]`,
    values: (flag, pairs) =>
      [
        `// On the field for ${flag}:\n#[arg(ignore_case = true)]`,
        ...pairs.flatMap(([from, to]) =>
          clapSpellings(from).map(
            (word) => `// On the ValueEnum variant for ${rust(to)}:\n#[value(alias = ${rust(word)})]`,
          ),
        ),
      ].join("\n"),
  },
  commander: {
    comment: "//",
    place: "run this before parsing, with `command` set to",
    flag: (from, to) => `{
  const real = command.options.find((option) => [option.long, option.short].includes(${text(to)}));
  const value = real.required ? " <value>" : real.optional ? " [value]" : "";
  command.addOption(command.createOption(${text(from)} + value).hideHelp());
  command.on(${text(`option:${undashed(from)}`)}, (given) => command.emit("option:" + real.name(), given));
}`,
    command: (from, to) =>
      `command.commands.find((child) => child.name() === ${text(to)}).alias(${text(from)});`,
    values: (flag, pairs, list) => `{
  const real = command.options.find((option) => [option.long, option.short].includes(${text(flag)}));
  const words = new Map(${lowered(pairs)});
  const read = (word) => words.get(word.toLowerCase()) ?? word;
  const parse = real.parseArg ?? ((value, previous) => (real.variadic ? [previous ?? [], value].flat() : value));
  real.argParser((value, previous) => parse(${list ? 'value.split(",").map(read).join(",")' : "read(value)"}, previous));
}`,
  },
  argparse: {
    comment: "#",
    place: "run this before parsing, with `parser` set to",
    flag: (from, to) =>
      `parser._option_string_actions[${text(from)}] = parser._option_string_actions[${text(to)}]`,
    command: (from, to) =>
      `commands = parser._subparsers._group_actions[0].choices\ncommands[${text(from)}] = commands[${text(to)}]`,
    values: (flag, pairs, list) => `action = parser._option_string_actions[${text(flag)}]
def value(text, convert=action.type or str, words=dict(${lowered(pairs)})):
    return convert(${pythonMapping(list)})
action.type = value`,
  },
  click: {
    comment: "#",
    place: "run this before parsing, with `command` set to",
    flag: (from, to) => `def make_parser(ctx, make=command.make_parser):
    parser = make(ctx)
    ${clickOption(from)} = ${clickOption(to)}
    return parser
command.make_parser = make_parser`,
    command: (from, to) => `def resolve_command(ctx, args, resolve=command.resolve_command):
    return resolve(ctx, [${text(to)}, *args[1:]] if args[0] == ${text(from)} else args)
command.resolve_command = resolve_command`,
    // A type such as click.STRING is shared by every option.
    values: (flag, pairs, list) => `import copy
option = next(param for param in command.params if ${text(flag)} in param.opts)
def convert(text, param, ctx, real=option.type, words=dict(${lowered(pairs)})):
    return real.convert((${pythonMapping(list)}) if isinstance(text, str) else text, param, ctx)
option.type = copy.copy(option.type)
option.type.convert = convert`,
  },
};

const oneLine = (comment: string): string => comment.replace(/[\s\p{C}]+/gu, " ");

function snippet(rule: NativeRule, writer: Writer): string {
  const moves = rule.type === "alias" && rule.of === "command";
  const owner = [rule.tool, moves ? parentOf(rule.to) : rule.command].filter(Boolean).join(" ");
  const beneath = moves ? "" : ", or each command beneath it that has the flag";
  const heading = `${writer.comment} ${writer.place} ${oneLine(owner)}${beneath}`;
  if (rule.type === "alias") {
    return `${heading}\n${moves ? writer.command(lastWordOf(rule.from), lastWordOf(rule.to)) : writer.flag(rule.from, rule.to)}`;
  }
  const pairs = Object.entries(rule.values).map(([from, to]): [string, string] => [from, String(to)]);
  return `${heading}\n${writer.values(rule.param, pairs, rule.list === true)}`;
}

/** Code that teaches a tool's own parser what these rules do, so that its owner can retire them. */
export function nativeAliases(
  rules: RuleBody[],
  library: NativeLibrary,
  servers: string[] = [],
): NativeExport {
  const writer = library === "cobra" ? null : WRITERS[library];
  const { native, skipped } = sortByNativeForm(rules, servers);
  const blocks = writer ? native.map((rule) => snippet(rule, writer)) : [cobraFile(native)];
  const left = skipped.map(({ rule, reason }) => `- ${oneLine(summarizeRule(rule))} (${reason})`);
  if (left.length > 0) {
    const lines = ["These rules have no native form, so keep them in the bundle:", ...left];
    blocks.push(lines.map((line) => `${writer?.comment ?? "//"} ${line}`).join("\n"));
  }
  return { code: blocks.map((block) => `${block}\n`).join("\n"), skipped };
}
