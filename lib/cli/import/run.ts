import { setTimeout as sleep } from "node:timers/promises";
import { isSanchoError, messageOf } from "../../errors.ts";
import type { Skipped } from "../../logs/events.ts";
import type { readLogs } from "../../logs/read-ahead.ts";
import { explainFailure } from "../../services/failures.ts";
import type { ImportReport } from "../../services/imports/get.ts";
import { databaseTarget } from "../../services/imports/local.ts";
import type { Batch, Source } from "../../services/imports/read-parts.ts";
import { type ImportTarget, sendFiles } from "../../services/imports/send-files.ts";
import { type Backend, noteUnattended, POLL_MS } from "../backend.ts";
import { handInSpool } from "../hand-in-spool.ts";
import { note } from "../output.ts";

const RETRY_AFTER_MS = [200, 1000, 2000, 4000, 8000];

/** Every step of an import is safe to repeat, so one that meets a restart or a rate limit waits it out. */
async function patiently<Result>(step: () => Promise<Result>, attempt = 0): Promise<Result> {
  try {
    return await step();
  } catch (thrown) {
    const error = explainFailure(thrown);
    const wait = RETRY_AFTER_MS[attempt];
    if (wait === undefined || !isSanchoError(error) || !["unavailable", "rate_limited"].includes(error.code))
      throw error;
    if (attempt === 1) note(`${error.message} Trying again…`);
    await sleep(wait);
    return patiently(step, attempt + 1);
  }
}

function targetOf({ api, context }: Backend, id: string, terms: string[]): ImportTarget {
  if (context) return databaseTarget(context, id, terms);
  return {
    reuse: async (sources) => (await api("POST /imports/{id}/reuse", { id, sources })).reused,
    append: (batch) => api("POST /imports/{id}/calls", { id, ...batch }),
  };
}

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export interface ImportRun {
  label: string;
  sources: Source[];
  unlisted?: Skipped[];
  /** The import to add to. */
  resume?: string;
  /** Leaves out of a batch what need not be sent. */
  thin?(batch: Batch): Batch;
  read?: typeof readLogs;
}

export async function runImport(
  backend: Backend,
  { label, sources, unlisted, resume, thin, read }: ImportRun,
): Promise<ImportReport> {
  const { api } = backend;
  await handInSpool(backend);
  const bytesTotal = sources.reduce((sum, source) => sum + source.size, 0);
  const { id, redactTerms } = await api("POST /imports", { label, bytesTotal, resume });
  const target = targetOf(backend, id, redactTerms);
  let bytes = 0;
  const append = (whole: Batch): Promise<unknown> => {
    const batch = thin?.(whole) ?? whole;
    bytes += batch.bytes;
    showProgress(`Reading… ${Math.floor((100 * bytes) / (bytesTotal || 1))}%`);
    return patiently(() => target.append(batch));
  };
  try {
    await sendFiles(
      { reuse: (ids) => patiently(() => target.reuse(ids)), append },
      { sources, unlisted, terms: redactTerms, read },
    );
  } catch (error) {
    await api("POST /imports/{id}/finish", { id, error: messageOf(error).slice(0, 1000) }).catch(() => {});
    throw error;
  }

  showProgress("Diagnosing…");
  const finish = (): Promise<ImportReport> => patiently(() => api("POST /imports/{id}/finish", { id }));
  let report = await finish();
  while (report.status === "diagnosing") {
    if (backend.remote) noteUnattended(report);
    await (backend.context ? patiently(backend.settle) : sleep(POLL_MS));
    report = await finish();
  }
  showProgress("");
  return report;
}
