import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "../../digest.ts";
import { isSanchoError } from "../../errors.ts";
import { type LogFile, listLogFiles } from "../../logs/files.ts";
import { FILES_FOLLOWED, Follower } from "../../logs/follow.ts";
import type { ImportReport } from "../../services/imports/get.ts";
import { sourceOf } from "../../services/imports/read-parts.ts";
import { withBackend } from "../backend.ts";
import { note } from "../output.ts";
import { describeSkip } from "../skips.ts";
import { printReport } from "./report.ts";
import { type ImportRun, runImport } from "./run.ts";

const EVERY_MS = 1000;
const AFTER_FAILURE_MS = 10_000;
const LIVE_WITHIN_MS = 3_600_000;

/** Sends only what is new in growing files, each under one source. */
function newsReader(): (importId: string) => Pick<ImportRun, "resume" | "thin" | "read"> {
  const follower = new Follower();
  const sent = new Set<string>();
  return (resume) => ({
    resume,
    read: (files, terms) => follower.read(files, terms),
    thin: ({ parts, bytes }) => ({
      bytes,
      parts: parts.map((part) => ({
        ...part,
        source: digest(`${resume}\n${part.name}`),
        end: part.end && { ...part.end, whole: false },
        calls: part.calls.filter(({ key, status, outputSize }) => {
          const state = `${key} ${status} ${outputSize}`;
          return !sent.has(state) && sent.add(state);
        }),
      })),
    }),
  });
}

/** Those that are followed from the start, so that their first new line costs no more than a later one. */
const likelyToGrow = (files: LogFile[]): LogFile[] =>
  files
    .filter(({ modifiedMs }) => modifiedMs > Date.now() - LIVE_WITHIN_MS)
    .sort((a, b) => a.modifiedMs - b.modifiedMs)
    .slice(-FILES_FOLLOWED);

/**
 * Adds to one import for as long as it runs, and prints its totals after each round. The database is
 * open during a round only, so that other commands and a dashboard can have it in between.
 */
export async function watch(paths: string[], label: string, json?: boolean): Promise<never> {
  let seen = new Set<string>();
  let resume: string | undefined;
  let onlyNews = newsReader();
  const told = new Set<string>();
  for (let first = true; ; first = false) {
    try {
      const { files } = await listLogFiles(paths);
      const all = files.map((file) => ({ ...file, ...sourceOf(file) }));
      const changed = all.filter(({ id }) => !seen.has(id));
      if (changed.length > 0) {
        const growing = resume ? changed : likelyToGrow(changed);
        const report = await withBackend(async (backend) => {
          const run = (some: LogFile[], how?: Partial<ImportRun>): Promise<ImportReport> =>
            runImport(backend, { label, sources: some.map(sourceOf), ...how });
          const id = resume ?? (await run(changed.filter((file) => !growing.includes(file)))).id;
          return run(growing, onlyNews(id));
        });
        resume = report.id;
        const fresh = report.skipped.filter(
          (skip) => !told.has(describeSkip(skip)) && told.add(describeSkip(skip)),
        );
        await printReport(report, json, fresh);
      }
      seen = new Set(all.map(({ id }) => id));
      if (first) note("Watching for more; stop with Ctrl-C.");
    } catch (error) {
      if (first || !isSanchoError(error)) throw error;
      onlyNews = newsReader();
      note(`${error.message} Trying again.`);
      await sleep(AFTER_FAILURE_MS);
    }
    await sleep(EVERY_MS);
  }
}
