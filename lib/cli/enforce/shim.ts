import { join, resolve } from "node:path";
import { loadBundle, passingWarnings } from "../../adapters/delivery/load.ts";
import { say, warn } from "../../adapters/stderr.ts";
import { onPath, realProgram } from "../../adapters/wrapper/find-program.ts";
import { installShim, uninstallShim } from "../../adapters/wrapper/shim.ts";
import { quoteWord } from "../../calls/quote.ts";
import { SanchoError } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import {
  BUNDLE_HELP,
  command,
  destinationFlags,
  destinationOf,
  optionalSourceOf,
  ownCommand,
  print,
  RECORD_HELP,
  RECORD_OPTIONS,
  sourceFlags,
  usageError,
} from "./command.ts";

const HELP = `Usage: sancho shim install TOOL [--bundle B]
       sancho shim uninstall TOOL

Writes a script named TOOL that runs the real program through \`sancho exec\`.
With no bundle it only records the calls.

${BUNDLE_HELP}
${RECORD_HELP}
  --dir FOLDER    where the shim goes (default: shims in SANCHO_HOME)
  --hand-over     leave no wrapper unless a hint or retry needs one; results go unrecorded
  --json          print {path, changed}`;

const OPTIONS = { ...RECORD_OPTIONS, dir: { type: "string" }, "hand-over": { type: "boolean" } } as const;

export const main = command(HELP, OPTIONS, async ({ values, words }) => {
  const [verb, tool] = words;
  if (!tool || words.length > 2 || (verb !== "install" && verb !== "uninstall")) {
    throw usageError("Say install or uninstall, and name one program.");
  }
  if (process.platform === "win32")
    throw new SanchoError("unavailable", "Shims need a POSIX shell; use a hook or `sancho exec`.");
  const folder = resolve(values.dir ?? join(sanchoHome(), "shims"));
  const report = (changed: boolean, text: string): void =>
    print(values.json ? JSON.stringify({ path: join(folder, tool), changed }) : text);

  if (verb === "uninstall") {
    const removed = uninstallShim(folder, tool);
    report(removed !== null, removed ? `Removed ${removed}` : `There is no shim for ${tool} in ${folder}`);
    return 0;
  }
  const source = optionalSourceOf(values);
  const flags = [...(source ? sourceFlags(source) : []), ...destinationFlags(destinationOf(values))];
  if (values["hand-over"] && !source)
    throw usageError("--hand-over records no results, so it needs a bundle.");
  const recording = !source || values.session !== undefined || values["record-in"] !== undefined;
  const handOver = values["hand-over"] ? "always" : recording ? "never" : "terminal";
  const path = installShim(folder, tool, ownCommand(), flags, handOver);
  report(true, `Installed ${path}`);
  if (!source) say("It has no bundle, so it only records the calls.");
  else for (const warning of passingWarnings(await loadBundle(source, { fresh: true }))) warn(warning);
  if (!realProgram(tool)) warn(`There is no ${tool} on PATH for the shim to run.`);
  if (resolve(onPath(tool)[0] ?? "") !== path)
    say(`Put its folder first on PATH:\n  export PATH=${quoteWord(folder)}:"$PATH"`);
  return 0;
});
