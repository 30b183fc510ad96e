import { digest } from "../../digest.ts";
import type { Skipped } from "../../logs/events.ts";
import type { readLogs } from "../../logs/read-ahead.ts";
import { withHeartbeat } from "./heartbeat.ts";
import { type Batch, readBatches, type Source } from "./read-parts.ts";

/** Where an import's batches go: this process's database, or a dashboard's API. */
export interface ImportTarget {
  reuse(sources: string[]): Promise<string[]>;
  append(batch: Batch): Promise<unknown>;
}

interface Files {
  sources: Source[];
  /** What could not even be listed. */
  unlisted?: Skipped[];
  terms: string[];
  read?: typeof readLogs;
}

async function send(target: ImportTarget, { sources, unlisted = [], terms, read }: Files): Promise<void> {
  const reused = new Set(await target.reuse(sources.map((source) => source.id)));
  const parts = unlisted.map((skip) => ({
    source: digest(JSON.stringify(skip)),
    name: skip.file,
    calls: [],
    schemas: [],
    end: { formats: [], skipped: [skip], whole: false },
  }));
  const bytes = sources.reduce((sum, source) => sum + (reused.has(source.id) ? source.size : 0), 0);
  if (bytes > 0 || parts.length > 0) await target.append({ parts, bytes });

  let sending: Promise<unknown> = Promise.resolve();
  for await (const batch of readBatches(
    sources.filter((source) => !reused.has(source.id)),
    terms,
    read,
  )) {
    await sending;
    sending = target.append(batch);
    // It is awaited on the next turn; until then its failure must not count as unhandled.
    sending.catch(() => {});
  }
  await sending;
}

/** Reads the sources that are not stored yet, and sends one batch while it reads the next. */
export const sendFiles = (target: ImportTarget, files: Files): Promise<void> =>
  withHeartbeat(() => target.reuse([]), send(target, files));
