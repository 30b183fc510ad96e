import { homedir } from "node:os";
import { SanchoError } from "../../errors.ts";
import { agentLogFolders, listLogFiles } from "../../logs/files.ts";
import { sourceOf } from "../../services/imports/read-parts.ts";
import { withBackend } from "../backend.ts";
import { printReport } from "../import/report.ts";
import { runImport } from "../import/run.ts";
import { watch } from "../import/watch.ts";
import { note } from "../output.ts";
import { optimiseFor } from "../v8-flags.ts";
import { packOffers } from "./packs.ts";

function labelOf(paths: string[]): string {
  if (paths.length === 0) return "This computer's agent logs";
  return paths.length > 3 ? `${paths[0]} and ${paths.length - 1} more` : paths.join(", ");
}

export async function importCommand(
  given: string[],
  options: { json?: boolean; watch?: boolean },
): Promise<void> {
  const paths = given.length > 0 ? given : agentLogFolders(homedir(), process.env);
  if (paths.length === 0) {
    throw new SanchoError(
      "not_found",
      `No agent keeps its logs under ${homedir()}; name the files to import.`,
    );
  }
  const label = labelOf(given);
  if (options.watch) return watch(paths, label, options.json);

  const { files, skipped: unlisted } = await listLogFiles(paths);
  if (files.length + unlisted.length === 0)
    throw new SanchoError("not_found", `There are no files in ${paths.join(", ")}.`);
  optimiseFor(files);
  const { report, offers } = await withBackend(async (backend) => {
    const report = await runImport(backend, { label, sources: files.map(sourceOf), unlisted });
    const worthAsking = !options.json && report.newCalls > 0 && report.mistakes > 0;
    return { report, offers: worthAsking ? await packOffers(backend) : [] };
  });
  await printReport(report, options.json);
  for (const line of offers) note(line);
  if (report.error) throw new SanchoError("unavailable", report.error);
  if (report.files === 0) process.exitCode = 1;
}
