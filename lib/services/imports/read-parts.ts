import { hostname } from "node:os";
import { resolve } from "node:path";
import { digest } from "../../digest.ts";
import type { Skipped } from "../../logs/events.ts";
import { READER_VERSION, readLog } from "../../logs/read.ts";
import type { Part } from "./append.ts";

export interface LogFile {
  path: string;
  size: number;
  modifiedMs: number;
}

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
const CHARACTERS_PER_BATCH = 4_000_000;
const BYTES_READ_PER_BATCH = 64_000_000;
const SKIPS_LISTED = 1000;

export interface Batch {
  parts: Part[];
  /** Read from disk since the batch before. */
  bytes: number;
}

/** Reads sources into batches of a size worth one transaction, however large or small the files are. */
export async function* readBatches(sources: Source[], terms: string[]): AsyncGenerator<Batch> {
  let batch: Batch = { parts: [], bytes: 0 };
  let calls = 0;
  let characters = 0;
  for (const source of sources) {
    const open = (): Part => ({ source: source.id, name: source.name, calls: [], schemas: [], end: null });
    const formats: string[] = [];
    const skipped: Skipped[] = [];
    let part = open();
    let skips = 0;
    let bytes = 0;
    for await (const events of readLog(source.path, { name: source.name, terms })) {
      for (const event of events) {
        if (event.type === "file") formats.push(event.format);
        if (event.type === "schema") part.schemas.push(event.schema);
        if (event.type === "skipped" && ++skips <= SKIPS_LISTED) skipped.push(event.skipped);
        if (event.type === "progress") {
          batch.bytes += event.bytes - bytes;
          bytes = event.bytes;
        }
        if (event.type === "call") {
          part.calls.push(event.call);
          calls += 1;
          characters +=
            event.call.output.length + JSON.stringify([event.call.input, event.call.commands]).length;
        }
        const full = calls >= CALLS_PER_BATCH || characters >= CHARACTERS_PER_BATCH;
        if (full || batch.parts.length >= PARTS_PER_BATCH || batch.bytes >= BYTES_READ_PER_BATCH) {
          yield { ...batch, parts: [...batch.parts, part] };
          [batch, part, calls, characters] = [{ parts: [], bytes: 0 }, open(), 0, 0];
        }
      }
    }
    if (skips > SKIPS_LISTED) {
      skipped.push({
        file: source.name,
        line: null,
        reason: `${skips - SKIPS_LISTED} more lines were skipped.`,
      });
    }
    // A file that could not be read is tried again next time: its permissions may have changed.
    const whole = skipped.every((skip) => skip.line !== null);
    batch.parts.push({ ...part, end: { formats, skipped, whole } });
    batch.bytes += source.size - bytes;
  }
  if (batch.parts.length > 0) yield batch;
}
