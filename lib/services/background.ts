import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../db/db.ts";
import { log } from "../log.ts";
import { JOBS, type Job } from "./jobs/list.ts";
import { openQueue, type Queue } from "./jobs/queue.ts";

export interface Background {
  wake(): void;
  /** Returns once the jobs in hand have reached a safe stop. */
  stop(): Promise<void>;
}

const POLL_MS = 500;
const SWEEP_MS = 2000;
const REST_AFTER_FAILURE_MS = 5000;

interface Worker {
  look(): void;
  idle(): Promise<void>;
}

/** Works off one queue whenever it is told to look, never two jobs at once. */
function startWorker(queue: Queue, name: string, run: () => Promise<unknown>, signal: AbortSignal): Worker {
  let working: Promise<void> | undefined;
  let asked = false;
  let resting = false;
  async function work(): Promise<void> {
    try {
      while (asked && !signal.aborted) {
        asked = false;
        if (await queue.take(name, run)) asked = true;
      }
    } catch (error) {
      log.error(`The job ${name} failed`, error);
      resting = true;
      setTimeout(() => {
        resting = false;
        look();
      }, REST_AFTER_FAILURE_MS).unref();
    }
    working = undefined;
  }
  function look(): void {
    asked = true;
    if (!resting && !signal.aborted) working ??= work();
  }
  return { look, idle: async () => working };
}

/** Calls `tick` now and then again and again, never while the last call is still waiting for the database. */
async function repeat(ms: number, signal: AbortSignal, tick: () => unknown): Promise<void> {
  while (!signal.aborted) {
    await tick();
    await sleep(ms, undefined, { signal }).catch(() => {});
  }
}

/** Queues jobs after changes and by the clock. With `work`, this process also does them. */
export async function startBackground(database: Database, { work }: { work: boolean }): Promise<Background> {
  const jobs = Object.entries(JOBS).filter(([, job]) => (job.only ?? database.kind) === database.kind);
  const queue = await openQueue(
    database,
    jobs.map(([name]) => name),
  );
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const workers = new Map<string, Worker>();
  const waiting = new Set<string>();

  async function send(name: string, isDue?: Job["isDue"]): Promise<void> {
    try {
      if (signal.aborted || (isDue && !(await isDue(database)))) return;
      await queue.send(name);
      workers.get(name)?.look();
    } catch (error) {
      log.error(`The job ${name} could not be queued`, error);
    }
  }

  function wake(): void {
    for (const [name, { afterChange }] of jobs) {
      if (afterChange === undefined || waiting.has(name)) continue;
      waiting.add(name);
      setTimeout(() => waiting.delete(name) && send(name), afterChange).unref();
    }
  }

  const loops: Promise<void>[] = [];
  for (const [name, { run, everySeconds, isDue }] of work ? jobs : []) {
    const worker = startWorker(queue, name, () => run(database, signal, wake), signal);
    workers.set(name, worker);
    loops.push(repeat(everySeconds * 1000, signal, () => send(name)));
    // No other process can leave work in the embedded database, so its one connection is spared the polling.
    if (database.kind === "embedded") continue;
    loops.push(repeat(POLL_MS, signal, worker.look));
    if (isDue) loops.push(repeat(SWEEP_MS, signal, () => send(name, isDue)));
  }
  return {
    wake,
    async stop() {
      stopping.abort();
      await Promise.all([...loops, ...[...workers.values()].map((worker) => worker.idle())]);
      await queue.close();
    },
  };
}
