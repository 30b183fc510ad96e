import type { ArgvInvocation } from "../../calls/invocation.ts";
import { guessPath } from "../command-path.ts";
import type { Finding } from "../finding.ts";
import { isLookUp, isPlumbing } from "../programs.ts";
import { excerpt } from "../text.ts";
import type { Fault } from "./ground.ts";
import type { Run } from "./parsers.ts";
import { listedCommands, type Usage, usageNear } from "./usage.ts";
import { flagsOf, operandIndices } from "./words.ts";

export const OPENS_REFUSAL = /error|invalid|unknown|incorrect/i;

/** A sentence that names no word can only be about the call's one flag. */
function byElimination(sentence: string, { argv }: ArgvInvocation): Fault | undefined {
  const flags = flagsOf(argv);
  const [typed] = flags;
  if (
    !typed ||
    flags.length > 1 ||
    !/\b(unknown|invalid|illegal|unsupported|must be|requires a)\b/i.test(sentence)
  )
    return undefined;
  if (/\b(option|flag|syntax)$/i.test(sentence)) return { kind: "unknown_flag", token: typed.name };
  const { value } = typed;
  if (value === null) return undefined;
  const numeric = /count|number|integer|greater than/.test(sentence) && !/^-?\d+$/.test(value);
  return {
    kind: numeric ? "wrong_type" : "invalid_value",
    token: numeric ? typed.name : value,
    param: typed.name,
    value,
  };
}

/** What the call has that the usage text lacks, or lacks that it demands. */
function byComparison(lines: readonly string[], usage: Usage, invocation: ArgvInvocation): Fault | undefined {
  const { argv, tool } = invocation;
  const operands = operandIndices(argv).map((at) => argv[at] ?? "");
  for (let depth = Math.min(operands.length - 1, 2); depth >= 0; depth--) {
    const path = operands.slice(0, depth);
    const allowed = listedCommands(lines, tool, path);
    const token = operands[depth] ?? "";
    if (allowed?.includes(token)) break;
    if (allowed && usage.words.length <= depth + 2 && path.every((word) => usage.words.includes(word))) {
      return { kind: "unknown_command", token, command: path.join(" "), allowed };
    }
  }
  const text = lines.join("\n");
  const flags = flagsOf(argv);
  const unlisted = flags
    .map(({ name }) => name)
    .filter((word) => word.startsWith("--"))
    // git lists `--[no-]quiet`.
    .filter((word) => !text.includes(word) && !text.includes(word.replace(/^--(no-)?/, "[no-]")));
  // `[OPTIONS]` with no list beneath may stand for any flag.
  const elided = /\[options\]/i.test(usage.text) && !lines.some((line) => /^\s*-\S/.test(line));
  if (unlisted.length === 1 && !elided) return { kind: "unknown_flag", token: unlisted[0] ?? null };
  const synopsis =
    usage.text
      .split(/ or: | {2}/)[0]
      ?.replace(/\[[^[\]]*\]/g, "")
      .replace(/\[[^[\]]*\]|-\S+[ =]\S+/g, "") ?? "";
  const wanted = synopsis.match(/<[^>]+>|\b[A-Z][A-Z_]+\b/g) ?? [];
  const lacking = flags.length > 0 ? undefined : wanted[operands.length - guessPath(invocation).length];
  return lacking && !/command/i.test(lacking)
    ? { kind: "missing_required", token: lacking.replace(/[<>]/g, "") }
    : undefined;
}

/** Refusals that name nothing: docopt, npm and many git commands print only their usage. */
export function unexplainedFindings(run: Run): Finding[] {
  const lines = run.lines.map((line) =>
    line.replace(/^npm (error|ERR!) ?/, "").replace(/^npm (?=\w+ \w)/, "  npm "),
  );
  const first = lines.findIndex((line) => line !== "" && !/^Exit code \d+$/.test(line));
  const opening = lines[first] ?? "";
  const usage = usageNear(lines.slice(0, first + 8), first);
  const speaks = ({ tool }: ArgvInvocation): boolean =>
    usage?.words[0] === tool || opening.startsWith(`${tool}: `);
  const suspects = run.invocations.filter((each) => speaks(each) && !isPlumbing(each));
  const [invocation] = suspects;
  if (!invocation || suspects.length > 1 || isLookUp(invocation) || invocation.argv.length < 2) return [];
  // A pipe hides the exit code.
  if (!run.failed && !(run.text.includes("|") && OPENS_REFUSAL.test(opening))) return [];
  const advises =
    usage !== undefined ||
    /--help/.test(lines[first + 1] ?? "") ||
    /^\S+: invalid [a-z ]+($|, must)/i.test(opening);
  // Some programs print their usage before every error, ordinary ones too.
  const explained = lines.slice(first + 1).some((line) => /^error: /i.test(line));
  const fault =
    (advises ? byElimination(opening, invocation) : undefined) ??
    (usage && !explained ? byComparison(lines, usage, invocation) : undefined);
  const shown = usage && run.lines.findIndex((line) => /usage:/i.test(line));
  return fault
    ? [
        {
          ...fault,
          invocation,
          error: excerpt(run.lines, opening === "code EUSAGE" ? (shown ?? first) : first),
        },
      ]
    : [];
}
