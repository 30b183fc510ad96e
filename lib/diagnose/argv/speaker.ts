import type { ArgvInvocation } from "../../calls/invocation.ts";
import { programName } from "../../calls/quote.ts";
import { programIs } from "../../lexicon/programs.ts";
import {
  forwardsArguments,
  hasSubcommands,
  isInterpreter,
  isLookUp,
  onlyAssists,
  printsFile,
  runsOthers,
  showsRecords,
  signsErrors,
} from "../programs.ts";
import type { Complaint } from "./complaint.ts";
import type { Fault } from "./ground.ts";
import type { Run } from "./parsers.ts";

const SIGNED =
  /^(?:\w*sh: (?:line \d+: )?([\w.-]+): command not found|([\w.-]+): (?:error: )?(?:unrecognized|invalid|unknown|illegal) (?:option|argument))/;

/** Output that holds the refusals of programs which the call never named is a record of other calls. */
const isTranscript = ({ lines, text }: Run, index: number): boolean =>
  lines.slice(Math.max(0, index - 20), index + 20).some((line) => {
    const [, absent, signer = absent] = SIGNED.exec(line) ?? [];
    return signer !== undefined && !/^(error|fatal|warning)$/i.test(signer) && !text.includes(signer);
  });

/** Whether `words`, from a prefix or a usage line, name this invocation; if so, the command path they show. */
export function pathNamed(
  [program = "", ...words]: string[],
  { tool, argv }: ArgvInvocation,
): string[] | undefined {
  const stem = (name: string): string =>
    programName(name)
      .toLowerCase()
      .replace(/\.\w+$|[\d.]+$/, "");
  const name = stem(program);
  const own = stem(tool);
  // `egrep` answers as grep, and `ggrep` too; `sudo -i grep` and `python -m pip` under a later word.
  const named = name === own || name === own.slice(1) || own === name.slice(1) || name.startsWith(`${own}-`);
  const later = !programIs(tool, "reader") && argv.slice(1, 5).some((word) => stem(word) === name);
  if (!name || !(named || later)) return undefined;
  const path = words[0] === "-m" ? words.slice(2) : words;
  const end = path.findIndex((word) => !argv.includes(word));
  return path.slice(0, end < 0 ? undefined : end);
}

export const closes = ({ lines }: Run, index: number): boolean =>
  lines.length - index < 8 && lines.slice(index + 1).filter((line) => /^\S/.test(line)).length < 2;

export const echoes = ({ tool, argv }: ArgvInvocation, line: string): boolean =>
  programIs(tool, "echoes") && argv.some((word) => word.includes(line.trim()));

/** A parser's refusal is all that its program prints, but for advice. */
function amidProse({ lines, invocations }: Run, index: number): boolean {
  const foreign = (line: string): boolean =>
    /^\S/.test(line) &&
    !/help|usage|error|hint|exit/i.test(line) &&
    !invocations.some((each) => echoes(each, line));
  return (
    lines.slice(Math.max(0, index - 3), index).some(foreign) &&
    lines.slice(index + 1, index + 4).some(foreign)
  );
}

/** Newer readers do not sign their errors, but a file would hardly open with the call's own flag and value. */
function refusesOwnValue({ lines, failed }: Run, { param, value }: Fault): boolean {
  const [first = "", ...rest] = lines;
  if (!param?.startsWith("-") || typeof value !== "string" || !first.includes(value)) return false;
  // What follows a flag that the sentence does not name may be the pattern that found this very line.
  return (param.startsWith("--") && first.includes(param)) || (failed && rest.every((line) => line === ""));
}

/** Whether it could be this invocation that speaks, rather than a file or a program that it ran. */
export function maySpeak(invocation: ArgvInvocation, complaint: Complaint, run: Run, fault: Fault): boolean {
  const { speaker, usage, index } = complaint;
  const spoke = pathNamed(speaker, invocation) !== undefined;
  const shown = usage !== undefined && pathNamed(usage.words, invocation) !== undefined;
  // `Usage: rtk git`: a hook put another program before the call, and that one refused it.
  const [front = "", behind] = usage?.words ?? [];
  const isLauncher = programIs(front, "interpreter") || programIs(front, "scriptRunner");
  if (
    behind === invocation.tool &&
    hasSubcommands(invocation) &&
    !shown &&
    !isLauncher &&
    !run.text.includes(front)
  )
    return false;
  // PowerShell answers under the cmdlet that an alias stands for.
  const cmdlet = /^[A-Z][a-z]+-[A-Z]\w+$/.test(speaker[0] ?? "");
  // A wrapper fails at once in the words of the program that it wraps.
  const alone = run.invocations.length === 1;
  if (run.failed && alone && index === 0 && fault.kind === "unknown_flag" && fault.token?.startsWith("--"))
    return true;
  if (speaker.length === 0 && !shown && (signsErrors(invocation) || isTranscript(run, index))) return false;
  if (speaker.length > 0 && !spoke && !shown && !cmdlet && !forwardsArguments(invocation)) return false;
  if (onlyAssists(invocation)) {
    // A reader that exits well has refused nothing.
    if (!run.failed && alone) return false;
    if (index === 0 && refusesOwnValue(run, fault)) return true;
    return spoke || shown || (index <= 1 && usage !== undefined && fault.kind === "unknown_flag");
  }
  // Code given on the line may print anything, and it ran.
  const inline =
    isInterpreter(invocation) &&
    !invocation.interpreter &&
    invocation.argv.some((word) => /^-[a-z]{0,3}[ce]$/.test(word));
  if (inline && !run.failed && alone) return false;
  const unseen =
    fault.kind === "missing_required" ? !fault.cause : complaint.says === "surplus" && !complaint.name;
  const opens = index === 0 && /^(error|fatal|unknown|invalid)/i.test(run.lines[0] ?? "");
  if (showsRecords(invocation) && !run.failed && !opens && alone) return false;
  if (!unseen) return true;
  // Nothing in the call confirms such a complaint, so everything else must.
  if (isLookUp(invocation) || (!run.failed && alone && !run.text.includes("|"))) return false;
  if (spoke || shown) return !runsOthers(invocation) || index < 3;
  // After a file was printed, only the closing lines of a failure are surely a program's own.
  const reads =
    run.invocations.some(printsFile) || invocation.argv.some((word) => /\.log\b(?!\()/.test(word));
  const quoting = reads && !(run.failed && (usage || closes(run, index)));
  if (!run.failed && !usage && amidProse(run, index)) return false;
  const scripted =
    (programIs(invocation.tool, "scriptRunner") || programIs(invocation.tool, "shell")) &&
    !invocation.argv.includes("--");
  const foreign = usage !== undefined && !forwardsArguments(invocation);
  return !(
    runsOthers(invocation) ||
    (showsRecords(invocation) && complaint.says !== "surplus") ||
    scripted ||
    foreign ||
    quoting
  );
}
