import { on } from "node:events";
import { availableParallelism } from "node:os";
import { startThread } from "../threads.ts";
import type { LogEvent } from "./events.ts";
import type { LogFile } from "./files.ts";
import { readLog } from "./read.ts";

/** What a reading thread sends. It is sent `weight` back once the events are used. */
export interface ReadBatch {
  events: LogEvent[];
  weight: number;
  endsFile: boolean;
}

/** Below this, starting a thread costs more than it saves. */
const THREAD_FROM_BYTES = 8 * 1024 * 1024;
/** Whoever uses the events cannot keep up with more. */
const MAX_THREADS = 2;

async function* readInThreads(paths: string[], count: number): AsyncGenerator<LogEvent[]> {
  const threads = Array.from({ length: count }, (_, own) => {
    const worker = startThread(
      "read",
      import.meta.url,
      paths.filter((_, at) => at % count === own),
    );
    return { worker, messages: on(worker, "message") };
  });
  try {
    for (let at = 0; at < paths.length; ) {
      const thread = threads[at % count];
      if (!thread) return;
      const [{ events, weight, endsFile }] = (await thread.messages.next()).value as [ReadBatch];
      thread.worker.postMessage(weight);
      yield events;
      if (endsFile) at++;
    }
  } finally {
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }
}

/** The events of `readLog` for each file in turn. Much input is read ahead, in other threads. */
export async function* readLogs(files: Pick<LogFile, "path" | "size">[]): AsyncGenerator<LogEvent[]> {
  const paths = files.map(({ path }) => path);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const threads = Math.min(availableParallelism() - 1, MAX_THREADS, files.length);
  if (threads > 0 && bytes >= THREAD_FROM_BYTES) yield* readInThreads(paths, threads);
  else for (const path of paths) yield* readLog(path);
}
