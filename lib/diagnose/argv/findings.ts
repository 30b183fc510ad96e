import type { ArgvInvocation } from "../../calls/invocation.ts";
import { LAUNCHERS, programIs } from "../../lexicon/programs.ts";
import { CueFinder } from "../cue-finder.ts";
import type { Finding } from "../finding.ts";
import { sayingsIn } from "../wording.ts";
import { PARSER_WORDINGS } from "./dialects/index.ts";
import { EMBEDDED_ERRORS, embeddedFindings } from "./embedded.ts";
import { KEY_WORDS } from "./fallback.ts";
import { readings } from "./message.ts";
import { parserFindings, type Run } from "./parsers.ts";
import { isShellRefusal, SHELL_SENTENCES, shellFindings } from "./shells.ts";
import { OPENS_REFUSAL, unexplainedFindings } from "./unexplained.ts";

/** All that the readers of a shell call's output know by heart. */
export const ARGV_SENTENCES = [...PARSER_WORDINGS, ...SHELL_SENTENCES, ...EMBEDDED_ERRORS];

/** Some word of every complaint. Most output has none, and is read no further. */
const COMPLAINS = new CueFinder([...ARGV_SENTENCES, ...KEY_WORDS]);

export const mayComplain = (output: string): boolean =>
  OPENS_REFUSAL.test(output.slice(0, 300)) || COMPLAINS.test(output);

/** Whether a line is worded as a refusal, whichever call it may be about. */
export function isArgvRefusal(line: string): boolean {
  if (isShellRefusal(line) || EMBEDDED_ERRORS.some((error) => error.test(line))) return true;
  return readings(line).some(({ text }) => sayingsIn(PARSER_WORDINGS, text).length > 0);
}

const MAX_COMPLAINTS = 80;
const MAX_SUSPECTS = 60;

/** Bad input given, in order to see the error, to a program that the agent is working on. */
function isDeliberate({ kind, token, invocation }: Finding, built: ReadonlySet<string>): boolean {
  if (!("argv" in invocation) || token === null) return false;
  const [program = "", verb] = invocation.argv;
  if (program.includes("/") && built.has(invocation.tool) && kind !== "escaping") return true;
  const local = program.includes("/") || (programIs(program, "runsSource") && verb === "run");
  return (
    local &&
    /bogus|non-?existent|^-*(unknown|invalid|bad$|no-?such|not-?a-|does-?not)|foobar|xyz|asdf|^(.)\2{2,}$/i.test(
      token,
    )
  );
}

/** A wrapper is looked through to the program that it runs, so it is a suspect only when it speaks first. */
function refusingWrapper({ lines, text, invocations }: Run): ArgvInvocation[] {
  const tool = /^(\w+): (?:invalid|unrecognized|option)/.exec(lines[0] ?? "")?.[1];
  if (!tool || !LAUNCHERS.has(tool) || invocations.some((each) => each.tool === tool)) return [];
  const argv = text
    .split(/[;&|\n]/)
    .map((part) => part.trim().split(/\s+/))
    .find(([program]) => program === tool);
  return argv ? [{ tool, argv, expanding: [] }] : [];
}

/** The mistakes that a shell call's output shows. */
export function argvFindings(whole: Run, built: ReadonlySet<string>): Finding[] {
  const run = {
    ...whole,
    invocations: [...refusingWrapper(whole), ...whole.invocations.slice(0, MAX_SUSPECTS)],
  };
  const complaining: number[] = [];
  for (const [index, line] of run.lines.entries())
    if ((run.failed && index < 3) || COMPLAINS.test(line)) complaining.push(index);
  const half = MAX_COMPLAINTS / 2;
  const findings = complaining
    .filter((_, at) => at < half || at >= complaining.length - half)
    .flatMap((index) => {
      for (const read of [shellFindings, embeddedFindings, parserFindings]) {
        const found = read(run, index);
        if (found.length > 0) return found;
      }
      return [];
    });
  if (findings.length === 0) findings.push(...unexplainedFindings(run));
  // Whatever backticked prose ran by accident, the slip was one.
  const backticks = findings.find((finding) => finding.cause === "backticks");
  return backticks ? [backticks] : findings.filter((finding) => !isDeliberate(finding, built));
}
