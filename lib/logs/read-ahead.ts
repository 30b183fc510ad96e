import { on } from "node:events";
import { availableParallelism } from "node:os";
import { startThread } from "../threads.ts";
import type { LogEvent } from "./events.ts";
import { readLog } from "./read.ts";

export interface FileToRead {
  path: string;
  size: number;
  /** Shown instead of the path. */
  name?: string;
}

/** What a reading thread is started with. */
export interface Reading {
  files: FileToRead[];
  terms?: string[];
}

/** Some of a file's events. Every file ends with such a batch, if only an empty one. */
export interface ReadBatch {
  events: LogEvent[];
  endsFile: boolean;
}

/** What a reading thread sends. It is sent `weight` back once the events are used. */
export type WeighedBatch = ReadBatch & { weight: number };

/** Below this, starting a thread costs more than it saves. */
const THREAD_FROM_BYTES = 8 * 1024 * 1024;
/** Whoever uses the events cannot keep up with more. */
const MAX_THREADS = 2;

/** To share the work out: what opening a file costs, and how much an archive of logs usually holds. */
const FILE_BYTES = 50_000;
const PACKED = /\.(?:t?gz|zip|zst)$/i;
const PACKING = 6;

async function* readInThreads({ files, terms }: Reading, count: number): AsyncGenerator<ReadBatch> {
  const loads = Array.from({ length: count }, () => 0);
  const owners = files.map(({ path, size }) => {
    const owner = loads.indexOf(Math.min(...loads));
    loads[owner] = (loads[owner] ?? 0) + FILE_BYTES + size * (PACKED.test(path) ? PACKING : 1);
    return owner;
  });
  const threads = loads.map((_, own) => {
    const share: Reading = { files: files.filter((_, at) => owners[at] === own), terms };
    const worker = startThread("read", import.meta.url, share);
    return { worker, messages: on(worker, "message") };
  });
  try {
    for (let at = 0; at < files.length; ) {
      const thread = threads[owners[at] ?? 0];
      if (!thread) return;
      const [batch] = (await thread.messages.next()).value as [WeighedBatch];
      thread.worker.postMessage(batch.weight);
      yield batch;
      if (batch.endsFile) at++;
    }
  } finally {
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }
}

/** The events of `readLog` for each file in turn. Much input is read ahead, in other threads. */
export async function* readLogs(files: FileToRead[], terms?: string[]): AsyncGenerator<ReadBatch> {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const threads = availableParallelism() > 1 ? Math.min(MAX_THREADS, files.length) : 0;
  if (threads > 0 && bytes >= THREAD_FROM_BYTES) return yield* readInThreads({ files, terms }, threads);
  for (const { path, name } of files) {
    for await (const events of readLog(path, { name, terms })) yield { events, endsFile: false };
    yield { events: [], endsFile: true };
  }
}
