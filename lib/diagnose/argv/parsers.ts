import type { ArgvInvocation } from "../../calls/invocation.ts";
import type { Finding } from "../finding.ts";
import { printedSuggestion } from "../lists.ts";
import { onlyAssists, runsOthers } from "../programs.ts";
import { excerpt } from "../text.ts";
import { sayingsIn } from "../wording.ts";
import type { Complaint } from "./complaint.ts";
import { PARSER_WORDINGS } from "./dialects/index.ts";
import { guessComplaint } from "./fallback.ts";
import { GROUNDS } from "./ground.ts";
import { type Message, readings, withPointedWord } from "./message.ts";
import { closes, echoes, maySpeak, pathNamed } from "./speaker.ts";
import { usageNear } from "./usage.ts";

/** A shell call as the readers of its output see it. */
export interface Run {
  text: string;
  invocations: ArgvInvocation[];
  lines: readonly string[];
  failed: boolean;
}

/** A line of a diff, a numbered listing, a search result, a compiler's report, a comment or JSON. */
export const QUOTED_LINE =
  /^(?:[+-]\s|\s*\d+[:|\t→-](?!\d\d-)|[^\s:]+:\d+:(?!in )|[^\s(]+\(\d+,\d+\):|\s*(?:\/\/|#|\{|"[^"]*":))/;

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
  const line = withPointedWord(lines, index);
  // Most lines that reach here are source code which a reader printed.
  const prominent = index <= 1 || /^usage:/i.test(lines[index + 1] ?? "");
  const invocations = run.invocations.filter(
    (each) => prominent || !onlyAssists(each) || line.includes(`${each.tool}: `),
  );
  if (invocations.length === 0 || QUOTED_LINE.test(line)) return [];
  if (run.invocations.some((each) => echoes(each, line))) return [];
  const messages = readings(line);
  const about = ({ text, speaker }: Message) => ({
    text,
    speaker,
    lines,
    index,
    usage: usageNear(lines, index),
  });
  for (const message of messages.toReversed()) {
    for (const saying of sayingsIn(PARSER_WORDINGS, message.text)) {
      const findings = blame({ ...about(message), ...saying }, run, invocations);
      if (findings.length > 0) return findings;
    }
  }
  const marked = messages.some((message) => message.marked);
  for (const invocation of invocations) {
    const message = messages.findLast(
      ({ speaker }) => speaker.length === 0 || pathNamed(speaker, invocation),
    );
    if (!message || /^\s*(usage|-|\d+[:|\s]|[+>#/*{["])/i.test(message.text)) {
      if (!message || !/^--?\w\S*(: | (is|must|requires|expects|needs|does|cannot)\b)/.test(message.text))
        continue;
    }
    // A parser speaks before anything else is printed, or last, after its help.
    const early = index < 4 && (run.failed || lines.length < 6);
    const afterHelp =
      run.failed && closes(run, index) && lines.slice(0, 6).some((each) => /^\s*usage\b/i.test(each));
    const placed = (early || afterHelp) && !runsOthers(invocation);
    if (!(placed || message.speaker.length > 0 || (marked && (run.failed || index < 4)))) continue;
    const guess = guessComplaint(message.text, invocation, lines);
    const findings = guess ? blame({ ...about(message), ...guess }, run, [invocation]) : [];
    if (findings.length > 0) return findings;
  }
  return [];
}
