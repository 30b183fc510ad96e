import type { ArgvInvocation } from "../../calls/invocation.ts";
import { parseShell } from "../../calls/shell.ts";
import type { Finding } from "../finding.ts";
import { isPlumbing, onlyAssists } from "../programs.ts";
import { excerpt } from "../text.ts";
import { sayingsIn, wordings } from "../wording.ts";
import type { Run } from "./parsers.ts";

const SHELL_PREFIX =
  /^(?:Exit code \d+ |Output: )?(?:-?(?:\S*\/)?(?:ba|z|da|a|k|fi)?sh|\(eval\)|env|sudo|xargs|timeout)(?:: ?(?:-c|eval|command substitution|line \d+|\d+))*: /;

const SHELL_WORDINGS = wordings({
  absent: [
    "(?:command not found|unknown command): {name}",
    "(?<name>[^\\s:]+): (?:command )?not found",
    "(?:failed to run command )?(?=')" + "{name}: no such file",
  ],
  glob: ["no matches found: {rest}", "bad pattern: {rest}", "no matches for wildcard {name}"],
  equals: ["(?<name>=+\\S*) not found"],
  parentheses: [
    "syntax error near unexpected token `[()]'",
    'syntax error: "[()]" unexpected',
    "parse error near `[()]'",
    "unknown (?:sort specifier|file attribute)|number expected|invalid mode specification|missing end of string",
  ],
  "unbalanced quote": [
    "unexpected EOF while looking for matching",
    "unmatched ['\"`]",
    "syntax error: (?:unterminated quoted string|EOF in backquote)",
    "unexpected end of string, quotes",
  ],
  substitution: ["{*}bad substitution", "{*}event not found"],
  "here-document": ["warning: here-document at line"],
  syntax: ["syntax error", "parse error"],
  "read-only variable": ["read-only variable: {name}", "{name}: readonly variable"],
});

const NOT_A_CMDLET =
  /(?:The term )?'([^']+)' is not recognized as (?:an? |the )(?:name of a cmdlet|internal or external)/;
const POWERSHELL_SYNTAX =
  /^(?:\s*\| )?(?:(The string is missing the terminator)|The token '(?:&&|\|\|)' is not a valid)/;

export const SHELL_SENTENCES = [...SHELL_WORDINGS, NOT_A_CMDLET, POWERSHELL_SYNTAX];

export const isShellRefusal = (line: string): boolean =>
  [SHELL_PREFIX, NOT_A_CMDLET, POWERSHELL_SYNTAX].some((pattern) => pattern.test(line));

/** A program that is run to see whether it is installed. */
const isProbed = ({ argv }: ArgvInvocation, text: string): boolean =>
  (argv.length === 2 && /^(--version|-V|version)$/.test(argv[1] ?? "")) ||
  ["command -v", "which"].some((probe) => text.includes(`${probe} ${argv[0]}`));

/** Prose in backticks inside double quotes, which the shell ran. */
function backticked({ invocations }: Run, name: string): ArgvInvocation | undefined {
  return invocations.find(({ argv, expanding }) =>
    expanding.some((at) => argv[at]?.includes(`\`${name}`) && !/^`[^`]*`$/.test(argv[at] ?? "")),
  );
}

export function absentProgram(run: Run, name: string, error: string): Finding[] {
  const quoting = backticked(run, name);
  if (quoting) return [{ kind: "escaping", token: null, cause: "backticks", invocation: quoting, error }];
  // A launcher such as `timeout` may be what is absent, and invocations look past it.
  const argv = parseShell(run.text)
    .commands.find(([first]) => first?.value === name)
    ?.map(({ value }) => value);
  const invocation =
    run.invocations.find((each) => each.argv[0] === name) ?? (argv && { tool: name, argv, expanding: [] });
  if (!invocation || name.includes("/") || isProbed(invocation, run.text)) return [];
  return [{ kind: "unknown_command", token: name, command: "", invocation, error }];
}

/** A pattern that was meant for the program: a URL, a refspec, or the value of a flag such as `--include`. */
function unquotedGlob(run: Run, word: string, error: string): Finding[] {
  const invocation = run.invocations.find(({ argv }) => argv.includes(word));
  const before = invocation?.argv[invocation.argv.indexOf(word) - 1] ?? "";
  const cause = /\?\w+=|[[(]/.exec(word)?.[0].charAt(0) ?? "*";
  const meant =
    cause !== "*" ||
    /^(-|refs\/|\w+:\/\/)/.test(word) ||
    /^(-i?name|-i?path|--include|--exclude|--glob|-g)$/.test(before);
  return invocation && meant
    ? [{ kind: "escaping", token: null, cause: `unquoted ${cause}`, invocation, error }]
    : [];
}

export function brokenLine(run: Run, cause: string, index: number): Finding[] {
  const { text, invocations, failed, lines } = run;
  const wellFormed = parseShell(text).wellFormed;
  const marks: Record<string, RegExp> = {
    parentheses: /\w\(|[\s/]\(\w/,
    substitution: /\$\{|!/,
    "here-document": /<</,
  };
  const mark = marks[cause];
  const reads = invocations.every(onlyAssists);
  // A sound line may hand a broken one to `sh -c`.
  const quoted = wellFormed && reads && !mark && !(failed && /sh -\w*c /.test(text));
  if (quoted || (mark && !mark.test(text)) || (wellFormed && !failed && index > 1)) return [];
  // Parentheses in quotes or in `$(…)` are not the caller's slip.
  if (
    cause === "parentheses" &&
    wellFormed &&
    !/[\w/]\(/.test(text.replace(/"[^"]*"|'[^']*'/g, "")) &&
    text.includes("$(")
  )
    return [];
  // With a sound line, a script that it ran is at fault.
  if (wellFormed && !mark && index > 1) return [];
  const invocation =
    invocations.find(({ argv }) => mark && argv.some((word) => mark.test(word))) ??
    (wellFormed ? undefined : invocations.findLast((each) => !onlyAssists(each))) ??
    invocations.find((each) => !isPlumbing(each)) ??
    invocations[0];
  const kind =
    cause === "syntax" && !/["'`\\<>&]/.test(text.replace(/&&|\d?>&?\s?\S+/g, "")) ? "other" : "escaping";
  return invocation ? [{ kind, token: null, cause, invocation, error: excerpt(lines, index) }] : [];
}

/** What the shell itself refused: bash, zsh, dash, fish, PowerShell and cmd. */
export function shellFindings(run: Run, index: number): Finding[] {
  const line = run.lines[index] ?? "";
  const error = excerpt(run.lines, index);
  const cmdlet = NOT_A_CMDLET.exec(line)?.[1];
  if (cmdlet) return absentProgram(run, cmdlet, error);
  const powershell = POWERSHELL_SYNTAX.exec(line);
  if (powershell && run.failed) return brokenLine(run, powershell[1] ? "unbalanced quote" : "syntax", index);
  const prefix = SHELL_PREFIX.exec(line)?.[0];
  for (const { says, name, rest } of prefix ? sayingsIn(SHELL_WORDINGS, line.slice(prefix.length)) : []) {
    const word = name ?? rest ?? "";
    if (says === "absent") return absentProgram(run, word, error);
    if (says === "glob") return unquotedGlob(run, word, error);
    if (says === "equals") {
      const invocation = run.invocations.find(({ argv }) => argv.includes(`=${word}`));
      return invocation ? [{ kind: "escaping", token: null, cause: "leading =", invocation, error }] : [];
    }
    if (says !== "read-only variable") return brokenLine(run, says, index);
    const invocation = run.invocations.find((each) => !isPlumbing(each));
    const assigned = invocation && (run.text.includes(`${word}=`) || run.text.includes(`for ${word} `));
    return assigned ? [{ kind: "other", token: word, cause: `${says} ${word}`, invocation, error }] : [];
  }
  return [];
}
