import { type ArgvInvocation, type Invocation, shellInvocations } from "../calls/invocation.ts";
import { programIs } from "../lexicon/programs.ts";
import { asksForHelp, readArguments } from "../runtime/arguments.ts";

export const isReader = ({ tool }: ArgvInvocation): boolean => programIs(tool, "reader");

/** A reader that was given a file, whose lines are then among the output. */
export const printsFile = (invocation: ArgvInvocation): boolean =>
  isReader(invocation) &&
  !isPlumbing(invocation) &&
  invocation.argv
    .slice(1)
    .some((word) => (invocation.tool === "cat" ? /./ : /^[\w~$./-]*[./][\w*-]+$/).test(word));

export const signsErrors = ({ tool }: ArgvInvocation): boolean => programIs(tool, "signsErrors");

export function showsRecords({ tool, argv }: ArgvInvocation): boolean {
  if (!programIs(tool, "showsRecords")) return false;
  return argv.slice(1, 5).some((word) => /^(logs?|show|diff|blame|grep|capture-pane|--log.*)$/.test(word));
}

export const isPlumbing = ({ tool }: Invocation): boolean => programIs(tool, "plumbing");

/** It reads or passes on, and leaves the line's work to another program. */
export const onlyAssists = (each: Invocation): boolean =>
  isPlumbing(each) || ("argv" in each && isReader(each));

export function hasSubcommands({ tool }: ArgvInvocation): boolean | undefined {
  if (programIs(tool, "subcommands")) return true;
  return programIs(tool, "noSubcommands") ? false : undefined;
}

/** An interpreter, or a script that one runs. */
export const isInterpreter = ({ tool, interpreter }: ArgvInvocation): boolean =>
  interpreter !== undefined || programIs(tool, "interpreter");

/** Hands its arguments to another program, which then complains under its own name. */
export function forwardsArguments(invocation: ArgvInvocation): boolean {
  const { tool, argv } = invocation;
  if (isInterpreter(invocation) || programIs(tool, "forwards") || /\.\w+$/.test(tool)) return true;
  return argv.slice(1, 4).some((word) => /^(run|exec|x)$/.test(word));
}

/** Tests and builds print the errors of whatever they run. */
export function runsOthers({ tool, argv, interpreter }: ArgvInvocation): boolean {
  if (programIs(tool, "runsOthers")) return true;
  return argv
    .slice(interpreter ? 0 : 1, 4)
    .some((word) => /^(test|tests|pytest|unittest|nextest)(:|$)|[._](test|spec)\./.test(word));
}

/** Asks how a tool is called, rather than calling it. */
export function isLookUp(invocation: Invocation): boolean {
  if (!("argv" in invocation))
    return /schema|(list|search|describe)_?tool|tool_?(search|info)|^help$/i.test(invocation.name);
  if (invocation.tool === "man") return true;
  if (!invocation.argv.some((word) => /^help$|^-.*h/s.test(word))) return false;
  // `npm run x -- --help` asks the next program, and `df -h` and `grep help` ask nothing.
  const plain = hasSubcommands(invocation) === false;
  const argv = invocation.argv.filter((word) => word !== "--" && !(plain && /^(-h|help)$/.test(word)));
  return asksForHelp(readArguments(argv));
}

/** Looser than `isLookUp`, as in `aws s3 help`, since help that is cut at import is lost. */
export function mayLookUp(line: string): boolean {
  const mentions = (invocation: ArgvInvocation): boolean =>
    invocation.argv.some((word) =>
      hasSubcommands(invocation) === false
        ? /(^| )--help\b/.test(word)
        : /^(-h|help)$|(^| )--?help\b/.test(word),
    );
  return (
    /\s(?:--?help|-h|help)(?![\w-])|^man /.test(line) &&
    shellInvocations(line).some((invocation) => isLookUp(invocation) || mentions(invocation))
  );
}
