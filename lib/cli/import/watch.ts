import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "../../digest.ts";
import { isSanchoError } from "../../errors.ts";
import { listLogFiles } from "../../logs/files.ts";
import { type Batch, sourceOf } from "../../services/imports/read-parts.ts";
import { withBackend } from "../backend.ts";
import { note } from "../output.ts";
import { describeSkip } from "../skips.ts";
import { printReport } from "./report.ts";
import { runImport } from "./run.ts";

const EVERY_MS = 1000;
const AFTER_FAILURE_MS = 10_000;

/** A growing file is read from its start each time; this sends only what is new in it, all under one source. */
function onlyNews(importId: string, sent: Set<string>): (batch: Batch) => Batch {
  return ({ parts, bytes }) => ({
    bytes,
    parts: parts.map((part) => ({
      ...part,
      source: digest(`${importId}\n${part.name}`),
      end: part.end && { ...part.end, whole: false },
      calls: part.calls.filter(({ key, status, outputSize }) => {
        const state = `${key} ${status} ${outputSize}`;
        return !sent.has(state) && sent.add(state);
      }),
    })),
  });
}

/**
 * Adds to one import for as long as it runs, and prints its totals after each round. The database is
 * open during a round only, so that other commands and a dashboard can have it in between.
 */
export async function watch(paths: string[], label: string, json?: boolean): Promise<never> {
  let seen = new Set<string>();
  let resume: string | undefined;
  const sent = new Set<string>();
  const told = new Set<string>();
  for (let first = true; ; first = false) {
    try {
      const all = (await listLogFiles(paths)).files.map(sourceOf);
      const sources = all.filter((source) => !seen.has(source.id));
      if (sources.length > 0) {
        const thin = resume ? onlyNews(resume, sent) : undefined;
        const report = await withBackend((backend) => runImport(backend, { label, sources, resume, thin }));
        resume = report.id;
        const fresh = report.skipped.filter(
          (skip) => !told.has(describeSkip(skip)) && told.add(describeSkip(skip)),
        );
        await printReport(report, json, fresh);
      }
      seen = new Set(all.map((source) => source.id));
      if (first) note("Watching for more; stop with Ctrl-C.");
    } catch (error) {
      if (first || !isSanchoError(error)) throw error;
      sent.clear();
      note(`${error.message} Trying again.`);
      await sleep(AFTER_FAILURE_MS);
    }
    await sleep(EVERY_MS);
  }
}
