import { loadBundle, passingWarnings } from "../../adapters/delivery/load.ts";
import { warn } from "../../adapters/stderr.ts";
import { endLike } from "../../adapters/wrapper/signals.ts";
import { wrap } from "../../adapters/wrapper/wrap.ts";
import {
  BUNDLE_HELP,
  command,
  destinationOf,
  optionalSourceOf,
  programOf,
  RECORD_HELP,
  RECORD_OPTIONS,
} from "./command.ts";

const HELP = `Usage: sancho exec [--bundle B] -- PROGRAM [ARG...]

Decides a command line, runs it and records it; with no bundle it only records.
What was assumed goes to stderr. The exit code is the program's own, or 1 if the
call is refused.

${BUNDLE_HELP}
${RECORD_HELP}`;

export const main = command(HELP, RECORD_OPTIONS, async (line) => {
  const source = optionalSourceOf(line.values);
  const destination = destinationOf(line.values);
  const argv = programOf(line);
  const loaded = source ? await loadBundle(source) : { bundle: null, warnings: [] };
  for (const warning of passingWarnings(loaded)) warn(warning);
  return endLike(await wrap(loaded.bundle, argv, destination));
});
