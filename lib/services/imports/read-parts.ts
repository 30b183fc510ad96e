import { hostname } from "node:os";
import { resolve } from "node:path";
import { digest } from "../../digest.ts";
import { type LogEvent, type Skipped, unlistedSkips, weightOf } from "../../logs/events.ts";
import type { LogFile } from "../../logs/files.ts";
import { LIMITS } from "../../logs/limits.ts";
import { READER_VERSION } from "../../logs/read.ts";
import { readLogs } from "../../logs/read-ahead.ts";
import type { Part } from "./append.ts";

export interface Source {
  id: string;
  path: string;
  /** What to show in place of the path. */
  name: string;
  size: number;
}

/** A file that has not changed is the same source again, and need not be read. */
export function sourceOf({ path, size, modifiedMs }: LogFile): Source {
  return {
    id: digest([hostname(), resolve(path), size, modifiedMs, READER_VERSION].join("\n")),
    path,
    name: path,
    size,
  };
}

const CALLS_PER_BATCH = 1000;
const PARTS_PER_BATCH = 500;
const WEIGHT_PER_BATCH = 4_000_000;
const BYTES_READ_PER_BATCH = 64_000_000;

export interface Batch {
  parts: Part[];
  /** Read from disk since the batch before. */
  bytes: number;
}

/** One source while it is read. */
class Progress {
  bytes = 0;
  private part: Pick<Part, "calls" | "schemas"> = { calls: [], schemas: [] };
  private readonly formats: string[] = [];
  private readonly skipped: Skipped[] = [];
  private unlisted = 0;

  constructor(readonly source: Source) {}

  add(event: LogEvent): void {
    if (event.type === "file") this.formats.push(event.format);
    if (event.type === "call") this.part.calls.push(event.call);
    if (event.type === "schema") this.part.schemas.push(event.schema);
    if (event.type === "progress") this.bytes = event.bytes;
    if (event.type !== "skipped") return;
    // Each file lists only so many, but an archive holds any number of files.
    if (this.skipped.length < LIMITS.listedSkips) this.skipped.push(event.skipped);
    else this.unlisted += event.lines ?? 1;
  }

  take(): Part {
    const { calls, schemas } = this.part;
    this.part = { calls: [], schemas: [] };
    return { source: this.source.id, name: this.source.name, calls, schemas, end: null };
  }

  takeLast(): Part {
    const { formats, skipped, source, unlisted } = this;
    if (unlisted > 0) skipped.push(unlistedSkips(source.name, unlisted));
    // A file that could not be read is tried again next time: its permissions may have changed.
    const whole = skipped.every((skip) => skip.line !== null || skip.warning);
    return { ...this.take(), end: { formats, skipped, whole } };
  }
}

/** Reads sources into batches of a size worth one transaction, however large or small the files are. */
export async function* readBatches(
  sources: Source[],
  terms: string[],
  read = readLogs,
): AsyncGenerator<Batch> {
  const waiting = sources.map((source) => new Progress(source)).reverse();
  let current = waiting.pop();
  let batch: Batch = { parts: [], bytes: 0 };
  let calls = 0;
  let weight = 0;
  for await (const { events, endsFile } of read(sources, terms)) {
    if (!current) break;
    for (const event of events) {
      if (event.type === "progress") batch.bytes += event.bytes - current.bytes;
      current.add(event);
      if (event.type === "call") {
        calls += 1;
        weight += weightOf(event.call);
      }
      const full = calls >= CALLS_PER_BATCH || weight >= WEIGHT_PER_BATCH;
      if (full || batch.parts.length >= PARTS_PER_BATCH || batch.bytes >= BYTES_READ_PER_BATCH) {
        yield { ...batch, parts: [...batch.parts, current.take()] };
        [batch, calls, weight] = [{ parts: [], bytes: 0 }, 0, 0];
      }
    }
    if (!endsFile) continue;
    batch.parts.push(current.takeLast());
    batch.bytes += current.source.size - current.bytes;
    current = waiting.pop();
  }
  if (batch.parts.length > 0) yield batch;
}
