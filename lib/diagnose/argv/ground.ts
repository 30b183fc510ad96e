import type { ArgvInvocation } from "../../calls/invocation.ts";
import { looksLikeFlag } from "../../runtime/arguments.ts";
import { guessPath } from "../command-path.ts";
import type { Finding } from "../finding.ts";
import { printedChoices, printedSuggestion } from "../lists.ts";
import { hasSubcommands, isInterpreter } from "../programs.ts";
import { unquote } from "../wording.ts";
import type { Complaint, Says } from "./complaint.ts";
import { missing } from "./ground-missing.ts";
import { wantedType } from "./numbers.ts";
import { listedChoices, listedCommands } from "./usage.ts";
import { findFlag, findValue, flagName, longSpelling, operandIndices } from "./words.ts";

export type Fault = Omit<Finding, "invocation" | "error">;
/** Finds a complaint's subject in an invocation. `path` is the command path that the error shows. */
export type Ground = (
  complaint: Complaint,
  invocation: ArgvInvocation,
  path: string[] | undefined,
) => Fault[];

const namedWords = ({ name, rest }: Complaint): string[] =>
  name !== undefined
    ? [name]
    : (rest?.trim().split(/\. |; | \(|did you mean/i)[0] ?? "").split(/,? +/).map(unquote);

function flagFault(invocation: ArgvInvocation, printed: string): Fault[] {
  const typed = findFlag(invocation, printed);
  if (!typed) return [];
  // `grep "--- FAIL"`: text that was taken for a flag.
  if (/\s|^---/.test(typed.name)) return [{ kind: "escaping", token: null, cause: "leading dash" }];
  return [{ kind: "unknown_flag", token: typed.name }];
}

const unknownFlag: Ground = (complaint, invocation) => {
  const quoted = /^['"`]([^'"`]+)['"`]/.exec(complaint.rest ?? "")?.[1];
  const named = complaint.name ?? complaint.rest;
  // meow puts the flag on the next line.
  const [first = "", ...others] =
    named === undefined ? [complaint.lines[complaint.index + 1]?.trim() ?? ""] : namedWords(complaint);
  const listed = /^\S+, /.test(complaint.rest ?? "") ? others.filter(looksLikeFlag) : [];
  const word = quoted ?? first;
  const { lines, index } = complaint;
  // "Unknown option -std=c27; did you mean -std=c17?" knows the flag well.
  const [, param, value] = /^(-[^=]+)=(.+)$/.exec(word) ?? [];
  if (value && invocation.argv.includes(word) && printedSuggestion(lines, index)?.startsWith(`${param}=`))
    return [{ kind: "invalid_value", token: value, param, value }];
  // Some programs call every word an option, and then list their commands.
  if (word === invocation.argv[1] && !word.startsWith("-") && lines.some((line) => /^commands:/i.test(line)))
    return commandFault(complaint, invocation, 1);
  return [word, ...listed].flatMap((each) => flagFault(invocation, each));
};

function commandFault({ lines, index }: Complaint, { tool, argv }: ArgvInvocation, at: number): Fault[] {
  const token = argv[at];
  if (at < 1 || token === undefined) return [];
  if (looksLikeFlag(token)) return [{ kind: "unknown_flag", token: flagName(token) }];
  const path = operandIndices(argv.slice(0, at))
    .map((before) => argv[before] ?? "")
    .filter((word) => /^[a-z][\w:-]*$/i.test(word));
  const allowed = printedChoices(lines, index) ?? listedCommands(lines, tool, path);
  return allowed?.includes(token)
    ? []
    : [{ kind: "unknown_command", token, command: path.join(" "), allowed }];
}

const unknownCommand: Ground = (complaint, invocation, path) => {
  const { argv, tool } = invocation;
  const name = complaint.name ?? complaint.rest;
  if (name !== undefined) {
    // oclif joins the words with colons, and docker prints the whole path.
    const words = argv.includes(name) ? [name] : name.split(/[: ]/);
    const typed = words.every((word) => argv.includes(word) || word === tool);
    const last = words.slice(0, complaint.name ? 2 : undefined).at(-1) ?? "";
    return typed ? commandFault(complaint, invocation, argv.indexOf(last, 1)) : [];
  }
  const operands = operandIndices(argv).slice(isInterpreter(invocation) && !invocation.interpreter ? 1 : 0);
  if (complaint.speaker.length > 0) {
    // `go mod: unknown command` names the parent, but `go tests: unknown command` the fault.
    const parent = complaint.lines[complaint.index + 1]?.match(/help((?: [a-z]+)*)'/)?.[1];
    const depth = parent === undefined ? (path?.length ?? 0) : parent.split(" ").length - 1;
    return commandFault(complaint, invocation, operands[depth] ?? -1);
  }
  const synopsis = complaint.lines.find((line) => line.startsWith(`${tool} `));
  const depth = synopsis?.split(/ [<[]/)[0]?.split(" ").length ?? 1;
  const faults = commandFault(complaint, invocation, operands[depth - 1] ?? -1);
  return faults.filter((fault) => synopsis !== undefined && fault.allowed);
};

function surplusFault(invocation: ArgvInvocation, at: number, path: string[] | undefined): Fault[] {
  const token = invocation.argv[at];
  if (at < 1 || token === undefined) return [];
  const before = { ...invocation, argv: invocation.argv.slice(0, at) };
  const command = path?.length ? path : guessPath(before);
  const position = Math.max(0, operandIndices(before.argv).length - command.length) + 1;
  return [{ kind: "unexpected_argument", token, cause: `argument ${position}`, command: command.join(" ") }];
}

const surplus: Ground = (complaint, invocation, path) => {
  const { argv } = invocation;
  const { name, rest, count, text } = complaint;
  if (name !== undefined || rest !== undefined) {
    const printed = name ?? unquote(rest ?? "");
    const at = argv.findLastIndex((word) => word !== "" && `${printed} `.startsWith(`${word} `));
    return surplusFault(invocation, at >= 0 ? at : argv.lastIndexOf(namedWords(complaint)[0] ?? ""), path);
  }
  const operands = operandIndices(argv).slice((path?.length ? path : guessPath(invocation)).length);
  const most = count === undefined && !/no arguments/.test(text) ? operands.length - 1 : Number(count ?? 0);
  const received = Number(/(?:received|got) (\d+)/.exec(text)?.[1] ?? operands.length);
  if (count !== undefined && received < most)
    return missing({ ...complaint, count: `${received}` }, invocation, path);
  if (argv.filter((word) => !word.startsWith("-")).length - 1 - guessPath(invocation).length < received)
    return [];
  const loose = argv.findLastIndex((word) => !word.startsWith("-"));
  return surplusFault(invocation, operands[most] ?? (received > most ? loose : -1), path);
};

const stray: Ground = (complaint, invocation, path) => {
  const { argv, tool } = invocation;
  const flags = namedWords(complaint)
    .filter((word) => word.startsWith("-") || (word.length > 0 && !argv.includes(word)))
    .filter((word) => word.startsWith("-") || !argv.some((typed) => typed.split(" ").includes(word)))
    .flatMap((word) => flagFault(invocation, word));
  // What follows an unknown flag is its value, and no second mistake.
  if (flags.length > 0) return flags;
  const [first = ""] = namedWords(complaint);
  const depth = operandIndices(argv).findIndex((at) => argv[at] === first);
  const wantsCommand = /^\S+(?: [a-z-]+)*(?: \[\w+\])* [<[]command[>\]]/i;
  const synopsis = complaint.usage?.text ?? complaint.lines.find((line) => line.startsWith(`${tool} `)) ?? "";
  const parents = synopsis.split(/ [<[]/)[0]?.split(" ").length ?? 1;
  const leads = argv[1] === first && hasSubcommands(invocation) === true;
  if (leads || (wantsCommand.test(synopsis) && depth === parents - 1)) {
    return commandFault(complaint, invocation, argv.indexOf(first, 1));
  }
  return surplus(complaint, invocation, path);
};

/** Under a wrong subcommand every later word is unknown too, and is no mistake of its own. */
const unknownWords: Ground = (complaint, invocation, path) => {
  const named = namedWords(complaint);
  const wrong = guessPath(invocation).find((word) => named.includes(word));
  const faults =
    wrong === undefined ? [] : commandFault(complaint, invocation, invocation.argv.indexOf(wrong, 1));
  return faults.length > 0 ? faults : stray(complaint, invocation, path);
};

const NO_FILE = /no such file|does not (?:exist|point to)|can't open|not found|is a directory|not readable/i;

const badValue: Ground = (complaint, invocation) => {
  const { argv } = invocation;
  const { name, text, lines, index } = complaint;
  const printed = complaint.value;
  const place = printed === undefined ? undefined : findValue(argv, printed);
  // The argument `type` is not the flag `--type`, if its value stands elsewhere.
  const positional = place !== undefined && place.flag === undefined && !/^\W?-/.test(name ?? "");
  const typed = name === undefined || positional ? undefined : findFlag(invocation, name);
  if (!typed && name?.startsWith("-") && !argv.some((word) => word.startsWith(name))) return [];
  const given = typed && (typed.value ?? argv[typed.index + 1]);
  if (!typed && !place) return [];
  // The value may come from a variable, and some sentences go straight on to their reason.
  const expands = typed && invocation.expanding.some((at) => at === typed.index || at === typed.index + 1);
  const inner = /unknown (?:field|key) '([^']+)'/.exec(text)?.[1];
  const value = inner ?? (printed !== undefined && (place || expands) ? printed : given);
  if (value === undefined) return [];
  const param = typed?.name ?? name?.replace(/^[<[]|[>\].]+$/g, "") ?? place?.flag;
  const longName = name === undefined ? undefined : longSpelling(name);
  const allowed = printedChoices(lines, index) ?? listedChoices(lines, longName ?? param ?? "\n");
  const expected =
    complaint.type ??
    wantedType(text, `${name} ${param}`, value, allowed !== undefined) ??
    (complaint.says === "wrong_type" ? "number" : undefined);
  // That a file is absent may be said only in the advice beneath.
  const advice = /[./]/.test(value) ? lines.slice(index + 1, index + 10) : [];
  if ([text, ...advice.filter((line) => line.includes(value))].some((line) => NO_FILE.test(line))) return [];
  if (/json/i.test(text.replace(/--json|json field/gi, "")) && /^\s*[[{]/.test(value) && !inner && !allowed) {
    return [{ kind: "escaping", token: null, cause: "JSON" }];
  }
  if (inner && param && /^\s*\{/.test(given ?? ""))
    return [{ kind: "unknown_param", token: inner, param, allowed }];
  const common = { param, longName, value, allowed };
  if (expected && param && !/^-?\d+$/.test(value))
    return [{ kind: "wrong_type", token: param, expected, ...common }];
  return [{ kind: "invalid_value", token: value, ...common }];
};

const choice: Ground = (complaint, invocation, path) => {
  const { name = "command", value, usage } = complaint;
  const subparsers = /\S \.\.\.$/.test(usage?.text ?? "") || /command|^(cmd|operation)$/i.test(name);
  const likely = usage === undefined && /^(action|\{.*)$/.test(name);
  if (name.startsWith("-") || !(subparsers || likely)) return badValue(complaint, invocation, path);
  const { argv } = invocation;
  const at = value === undefined ? operandIndices(argv)[name === "command" ? 0 : 1] : argv.indexOf(value, 1);
  // With `prog --team ENG list`, an unknown flag's value is taken for the subcommand.
  const before = argv[(at ?? 0) - 1] ?? "";
  if (usage && /^--[^=]+$/.test(before) && !usage.text.includes(before) && !/\[options\]/i.test(usage.text)) {
    return flagFault(invocation, before);
  }
  return commandFault(complaint, invocation, at ?? -1);
};

function aboutFlag(kind: "missing_required" | "other"): Ground {
  return ({ name = "" }, invocation) => {
    const token = findFlag(invocation, name)?.name;
    return token
      ? [{ kind, token, longName: longSpelling(name), cause: kind === "other" ? token : "no value" }]
      : [];
  };
}

export const GROUNDS: Record<Says, Ground> = {
  unknown_flag: unknownFlag,
  unknown_command: unknownCommand,
  stray,
  unknown_words: unknownWords,
  surplus,
  choice,
  wrong_type: badValue,
  bad_value: badValue,
  missing_value: aboutFlag("missing_required"),
  missing_flag: missing,
  missing,
  conflict: aboutFlag("other"),
};
