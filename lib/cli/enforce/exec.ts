import { loadBundle, passingWarnings } from "../../adapters/delivery/load.ts";
import { warn } from "../../adapters/stderr.ts";
import { endLike } from "../../adapters/wrapper/signals.ts";
import { wrap } from "../../adapters/wrapper/wrap.ts";
import { BUNDLE_HELP, command, programOf, sourceOf } from "./command.ts";

const HELP = `Usage: sancho exec --bundle B -- PROGRAM [ARG...]

Decides a command line and runs it. What was assumed goes to stderr. The exit
code is the program's own, or 1 if the call is refused.

${BUNDLE_HELP}`;

export const main = command(HELP, {}, async (line) => {
  const source = sourceOf(line.values);
  const argv = programOf(line);
  const loaded = await loadBundle(source);
  for (const warning of passingWarnings(loaded)) warn(warning);
  return endLike(await wrap(loaded.bundle, argv, source.home));
});
