import type { ArgvInvocation } from "../../calls/invocation.ts";
import { programName } from "../../calls/quote.ts";
import type { Finding } from "../finding.ts";
import { printedSuggestion } from "../lists.ts";
import {
  asksForHelp,
  forwardsArguments,
  isPlumbing,
  isReader,
  runsOthers,
  showsRecords,
} from "../programs.ts";
import { excerpt } from "../text.ts";
import { holesOf } from "../wording.ts";
import type { Complaint } from "./complaint.ts";
import { PARSER_WORDINGS } from "./dialects/index.ts";
import { guessComplaint } from "./fallback.ts";
import { type Fault, GROUNDS } from "./ground.ts";
import { type Message, readings } from "./message.ts";
import { usageNear } from "./usage.ts";

/** A shell call as the readers of its output see it. */
export interface Run {
  text: string;
  invocations: ArgvInvocation[];
  lines: readonly string[];
  failed: boolean;
}

/** A line of a diff, a numbered listing, a search result, a comment or JSON. */
const QUOTED_LINE = /^(?:[+-]\s|\s*\d+[:|\t→-](?!\d\d-)|[^\s:]+:\d+:(?!in )|\s*(?:\/\/|#|\{|"[^"]*":))/;

/** Whether `words`, from a prefix or a usage line, name this invocation; if so, the command path they show. */
function pathNamed([program = "", ...words]: string[], { tool, argv }: ArgvInvocation): string[] | undefined {
  const stem = (name: string): string =>
    programName(name)
      .toLowerCase()
      .replace(/\.\w+$|[\d.]+$/, "");
  const name = stem(program);
  const own = stem(tool);
  // `egrep` answers as grep, and `ggrep` too; `sudo -i grep` and `python -m pip` under a later word.
  const named = name === own || name === own.slice(1) || own === name.slice(1) || name.startsWith(`${own}-`);
  const later =
    !isReader({ tool, argv, expanding: [] }) && argv.slice(1, 5).some((word) => stem(word) === name);
  if (!name || !(named || later)) return undefined;
  const path = words[0] === "-m" ? words.slice(2) : words;
  const end = path.findIndex((word) => !argv.includes(word));
  return path.slice(0, end < 0 ? undefined : end);
}

/** Whether it could be this invocation that speaks, rather than a file or a program that it ran. */
function maySpeak(invocation: ArgvInvocation, complaint: Complaint, run: Run, fault: Fault): boolean {
  const { speaker, usage, index } = complaint;
  const spoke = pathNamed(speaker, invocation) !== undefined;
  const shown = usage !== undefined && pathNamed(usage.words, invocation) !== undefined;
  // PowerShell answers under the cmdlet that an alias stands for.
  const cmdlet = /^[A-Z][a-z]+-[A-Z]\w+$/.test(speaker[0] ?? "");
  if (speaker.length > 0 && !spoke && !shown && !cmdlet && !forwardsArguments(invocation)) return false;
  if (isReader(invocation) || isPlumbing(invocation)) {
    // A reader that exits well has refused nothing.
    if (!run.failed && run.invocations.length === 1) return false;
    return spoke || shown || (index <= 1 && usage !== undefined && fault.kind === "unknown_flag");
  }
  const unseen =
    fault.kind === "missing_required" ? !fault.cause : complaint.says === "surplus" && !complaint.name;
  if (showsRecords(invocation) && !run.failed && index > 0 && run.invocations.length === 1) return false;
  if (!unseen) return true;
  // Nothing in the call confirms such a complaint, so everything else must.
  if (asksForHelp(invocation) || (!run.failed && run.invocations.length === 1 && !run.text.includes("|")))
    return false;
  if (spoke || shown) return !runsOthers(invocation) || index < 3;
  const quoting = run.invocations.some((other) => other.tool === "cat" && other.argv.length > 1);
  const scripted =
    /^(npm|pnpm|yarn|bun|just|(ba|z)?sh)$/.test(invocation.tool) && !invocation.argv.includes("--");
  const foreign = usage !== undefined && !forwardsArguments(invocation);
  return !(
    runsOthers(invocation) ||
    (showsRecords(invocation) && complaint.says !== "surplus") ||
    scripted ||
    foreign ||
    (quoting && !run.failed)
  );
}

function blame(complaint: Complaint, run: Run, suspects: ArgvInvocation[]): Finding[] {
  const { speaker, usage, lines, index } = complaint;
  const ranked = suspects
    .map((invocation) => {
      const paths = [pathNamed(speaker, invocation), usage && pathNamed(usage.words, invocation)];
      const path = paths.filter((each) => each !== undefined).sort((a, b) => b.length - a.length)[0];
      return { invocation, path, rank: path ? path.length + 1 : 0 };
    })
    .sort((a, b) => b.rank - a.rank);
  for (const { invocation, path } of ranked) {
    const faults = GROUNDS[complaint.says](complaint, invocation, path).filter((fault) =>
      maySpeak(invocation, complaint, run, fault),
    );
    if (faults.length === 0) continue;
    const shared = { invocation, error: excerpt(lines, index), suggestion: printedSuggestion(lines, index) };
    // argparse reports unknown flags from the top parser, so an empty path says nothing.
    return faults.map((fault) => ({ ...shared, command: path?.join(" ") || undefined, ...fault }));
  }
  return [];
}

/** The mistakes that one line of output complains of. */
export function parserFindings(run: Run, index: number): Finding[] {
  const { lines } = run;
  const line = lines[index] ?? "";
  // Most lines that reach here are source code which a reader printed.
  const prominent = index <= 1 || /^usage:/i.test(lines[index + 1] ?? "");
  const invocations = run.invocations.filter(
    (each) => prominent || !(isReader(each) || isPlumbing(each)) || line.includes(`${each.tool}: `),
  );
  if (invocations.length === 0 || QUOTED_LINE.test(line)) return [];
  const messages = readings(line);
  const about = ({ text, speaker }: Message) => ({
    text,
    speaker,
    lines,
    index,
    usage: usageNear(lines, index),
  });
  for (const message of messages.toReversed()) {
    for (const wording of PARSER_WORDINGS) {
      const holes = holesOf(wording, message.text);
      const findings = holes
        ? blame({ ...about(message), ...holes, says: wording.says }, run, invocations)
        : [];
      if (findings.length > 0) return findings;
    }
  }
  const marked = messages.some((message) => message.marked);
  for (const invocation of invocations) {
    const message = messages.findLast(
      ({ speaker }) => speaker.length === 0 || pathNamed(speaker, invocation),
    );
    if (!message || /^\s*(usage|-|\d+[:|\s]|[+>#/*{["])/i.test(message.text)) {
      if (!message || !/^--?\w\S* (is|must|requires|expects|needs|does|cannot)\b/.test(message.text))
        continue;
    }
    const early = index < 4 && (run.failed || lines.length < 6) && !runsOthers(invocation);
    if (!(early || message.speaker.length > 0 || (marked && (run.failed || index < 4)))) continue;
    const guess = guessComplaint(message.text, invocation);
    const findings = guess ? blame({ ...about(message), ...guess }, run, [invocation]) : [];
    if (findings.length > 0) return findings;
  }
  return [];
}
