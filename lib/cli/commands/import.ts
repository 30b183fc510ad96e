import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isSanchoError, messageOf, SanchoError } from "../../errors.ts";
import type { Skipped } from "../../logs/events.ts";
import { agentLogFolders, listLogFiles } from "../../logs/files.ts";
import type { ImportReport } from "../../services/imports/get.ts";
import { databaseTarget } from "../../services/imports/local.ts";
import { type Source, sourceOf } from "../../services/imports/read-parts.ts";
import { type ImportTarget, sendFiles } from "../../services/imports/send-files.ts";
import { type Backend, POLL_MS, withBackend } from "../backend.ts";
import { count, note, printResult } from "../output.ts";
import { describeSkip } from "../skips.ts";

const WATCH_EVERY_MS = 1000;
const SKIPS_SHOWN = 20;

function targetOf({ api, context }: Backend, id: string): ImportTarget {
  if (context) return databaseTarget(context, id);
  return {
    reuse: async (sources) => (await api("POST /imports/{id}/reuse", { id, sources })).reused,
    append: (batch) => api("POST /imports/{id}/calls", { id, ...batch }),
  };
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

async function runImport(
  backend: Backend,
  label: string,
  sources: Source[],
  unlisted: Skipped[],
): Promise<ImportReport> {
  const { api } = backend;
  const bytesTotal = sources.reduce((sum, source) => sum + source.size, 0);
  const { id, redactTerms } = await api("POST /imports", { label, bytesTotal });
  const target = targetOf(backend, id);
  let bytes = 0;
  const append: ImportTarget["append"] = (batch) => {
    bytes += batch.bytes;
    showProgress(`Reading… ${Math.floor((100 * bytes) / (bytesTotal || 1))}%`);
    return target.append(batch);
  };
  try {
    await sendFiles({ ...target, append }, { sources, unlisted, terms: redactTerms });
  } catch (error) {
    await api("POST /imports/{id}/finish", { id, error: messageOf(error).slice(0, 1000) }).catch(() => {});
    throw error;
  }
  showProgress("Diagnosing…");
  let report = await api("POST /imports/{id}/finish", { id });
  while (report.status === "diagnosing") {
    await (backend.context ? backend.settle() : sleep(POLL_MS));
    report = await api("POST /imports/{id}/finish", { id });
  }
  showProgress("");
  return report;
}

function printReport(
  { files, sessions, calls, newCalls, mistakes, skipped }: ImportReport,
  json?: boolean,
): Promise<void> {
  for (const skip of skipped.slice(0, SKIPS_SHOWN)) note(describeSkip(skip));
  if (skipped.length > SKIPS_SHOWN) note(`…and ${skipped.length - SKIPS_SHOWN} more; --json lists them all.`);
  if (files === 0 && !json && skipped.length > 0) return Promise.resolve();
  return printResult(json, { files, sessions, calls, newCalls, mistakes, skipped }, () => {
    const read = `${count(calls, "call")} (${newCalls.toLocaleString("en")} new) in ${count(sessions, "session")}`;
    return `Imported ${count(files, "file")}: ${read}, with ${count(mistakes, "mistake")}.`;
  });
}

/** The database is opened for each round only, so that other commands and a dashboard can have it in between. */
async function watch(paths: string[], label: string, json?: boolean): Promise<never> {
  let seen = new Set<string>();
  for (let first = true; ; first = false) {
    try {
      const sources = (await listLogFiles(paths)).files.map(sourceOf);
      const changed = sources.filter((source) => !seen.has(source.id));
      if (changed.length > 0)
        await printReport(await withBackend((backend) => runImport(backend, label, changed, [])), json);
      seen = new Set(sources.map((source) => source.id));
      if (first) note("Watching for more; stop with Ctrl-C.");
    } catch (error) {
      if (first || !isSanchoError(error)) throw error;
      note(`${error.message} Trying again.`);
      await sleep(10 * WATCH_EVERY_MS);
    }
    await sleep(WATCH_EVERY_MS);
  }
}

export async function importCommand(
  given: string[],
  options: { json?: boolean; watch?: boolean },
): Promise<void> {
  const paths = given.length > 0 ? given : agentLogFolders(homedir(), process.env);
  if (paths.length === 0)
    throw new SanchoError(
      "not_found",
      `No agent keeps its logs under ${homedir()}; name the files to import.`,
    );
  const label =
    given.length > 3
      ? `${given[0]} and ${given.length - 1} more`
      : given.join(", ") || "This computer's agent logs";
  if (options.watch) return watch(paths, label, options.json);

  const { files, skipped } = await listLogFiles(paths);
  if (files.length + skipped.length === 0)
    throw new SanchoError("not_found", `There are no files in ${paths.join(", ")}.`);
  const report = await withBackend((backend) => runImport(backend, label, files.map(sourceOf), skipped));
  await printReport(report, options.json);
  if (report.error) throw new SanchoError("unavailable", report.error);
  if (report.files === 0) process.exitCode = 1;
}
