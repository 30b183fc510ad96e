import { type FileHandle, open } from "node:fs/promises";
import { keepLatest } from "../memo.ts";
import type { LogEvent } from "./events.ts";
import { FileReader } from "./file-reader.ts";
import { readLog } from "./read.ts";
import type { FileToRead, ReadBatch } from "./read-ahead.ts";
import { storable } from "./redact.ts";
import { CHUNK } from "./source/file.ts";
import { splitLines } from "./source/lines.ts";
import { LF, type Splitter } from "./source/records.ts";
import { opensWithLine } from "./source/split.ts";

/** Each holds its latest calls in memory. */
export const FILES_FOLLOWED = 32;
const EDGE_BYTES = 4096;

/** Where the reading of one file has stopped. */
interface Place {
  reader: FileReader;
  splitter: Splitter;
  offset: number;
  mark: string;
  /** The file's format and what was skipped, which every reading tells again. */
  told: LogEvent[];
}

async function bytesOf(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  if (bytesRead < end - start) throw new Error("The file has shrunk.");
  return buffer;
}

/** Differs if the file was replaced or written anew, and not if it has only grown past `offset`. */
async function markOf(file: FileHandle, offset: number, terms?: string[]): Promise<string> {
  const edge = Math.min(offset, EDGE_BYTES);
  const edges = [await bytesOf(file, 0, edge), await bytesOf(file, offset - edge, offset)];
  return JSON.stringify([(await file.stat()).ino, terms, edges.map((bytes) => bytes.toString("latin1"))]);
}

/** Reads growing files again and again. Plain JSON Lines is read on from where it stopped, and anything else whole. */
export class Follower {
  private readonly places = new Map<string, Place>();

  /** As `readLogs`, but it may leave out calls that it has given before and that can no longer change. */
  async *read(files: FileToRead[], terms?: string[]): AsyncGenerator<ReadBatch> {
    for (const file of files) {
      for await (const events of this.readOne(file, terms)) yield { events, endsFile: false };
      yield { events: [], endsFile: true };
    }
  }

  private async *readOne(log: FileToRead, terms?: string[]): AsyncGenerator<LogEvent[]> {
    let file: FileHandle | undefined;
    try {
      // A pipe has no size, and cannot be opened twice.
      file = log.size > 0 ? await open(log.path) : undefined;
      if (file && (yield* this.readOn(file, log, terms))) return;
    } catch {
      // Reading it whole will name the cause.
    } finally {
      await file?.close();
    }
    yield* readLog(log.path, { name: log.name, terms });
  }

  /** False if the file must be read whole. */
  private async *readOn(
    file: FileHandle,
    { path, name = path, size }: FileToRead,
    terms?: string[],
  ): AsyncGenerator<LogEvent[], boolean> {
    // A last line without its end can be neither read nor left unread.
    if ((await bytesOf(file, size - 1, size))[0] !== LF) return false;
    let place = this.places.get(path);
    this.places.delete(path);
    if (!place || place.offset > size || place.mark !== (await markOf(file, place.offset, terms))) {
      if (!opensWithLine(await bytesOf(file, 0, Math.min(size, CHUNK)))) return false;
      const reader = new FileReader(storable(name), terms);
      place = { reader, splitter: splitLines(reader), offset: 0, mark: "", told: [] };
    }
    const { reader, splitter, told } = place;
    while (place.offset < size) {
      const chunk = await bytesOf(file, place.offset, Math.min(size, place.offset + CHUNK));
      place.offset += chunk.length;
      splitter.push(chunk);
      if (reader.isHopeless || reader.needsEnd) return false;
      const events = reader.take(false);
      told.push(...events.filter(({ type }) => type === "file" || type === "skipped"));
      yield events.filter(({ type }) => type === "call" || type === "schema");
    }
    if (!reader.isLog) return false;
    this.places.set(path, { ...place, mark: await markOf(file, size, terms) });
    keepLatest(this.places, FILES_FOLLOWED);
    yield [...told, ...reader.asIfEnded()];
    return true;
  }
}
