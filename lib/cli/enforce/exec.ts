import { loadBundle, passingWarnings } from "../../adapters/delivery/load.ts";
import { warn } from "../../adapters/stderr.ts";
import { exactWords, readCaller } from "../../adapters/wrapper/caller.ts";
import { endLike } from "../../adapters/wrapper/signals.ts";
import { handOver, ruleOn, wrap } from "../../adapters/wrapper/wrap.ts";
import {
  BUNDLE_HELP,
  command,
  destinationOf,
  optionalSourceOf,
  print,
  programOf,
  RECORD_HELP,
  RECORD_OPTIONS,
} from "./command.ts";

const HELP = `Usage: sancho exec [--bundle B] -- PROGRAM [ARG...]

Decides a command line, runs it and records it; with no bundle it only records.
What was assumed goes to stderr. The exit code is the program's own, or 1 if the
call is refused.

${BUNDLE_HELP}
${RECORD_HELP}
  --plan          for shims: print the shell line that runs the call, if it needs no wrapper`;

export const main = command(HELP, { ...RECORD_OPTIONS, plan: { type: "boolean" } }, async (line) => {
  const caller = readCaller();
  const source = optionalSourceOf(line.values);
  const destination = destinationOf(line.values);
  const argv = exactWords(programOf(line));
  const loaded = source ? await loadBundle(source) : { bundle: null, warnings: [] };
  const ruling = ruleOn(loaded.bundle, argv, destination);
  const plan = line.values.plan ? handOver(ruling, caller) : "";
  // The shim goes on to start the wrapper, which gives the warnings.
  if (plan === null) return 0;
  for (const warning of passingWarnings(loaded)) warn(warning);
  if (!plan) return endLike(await wrap(ruling, caller, destination));
  print(plan);
  return 0;
});
