import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../db/db.ts";
import { log } from "../log.ts";
import { JOBS, type Job } from "./jobs.ts";

export interface Background {
  wake(): void;
  /** Returns once the jobs in hand have reached a safe stop. */
  stop(): Promise<void>;
}

const SWEEP_MS = 2000;

const nap = (ms: number, signal: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => {});

/** Runs one job now, and then by the clock, after a change, or when it is due: never twice at once. */
export function startJob(database: Database, name: string, job: Job, wakeAll: () => void): Background {
  const stopping = new AbortController();
  let alarm = new AbortController();
  // No other process can leave work in the embedded database, so its one connection is spared the sweep.
  const isDue = database.kind === "postgres" ? job.isDue : undefined;

  async function waitForTurn(): Promise<void> {
    const next = performance.now() + job.everySeconds * 1000;
    do await nap(isDue ? SWEEP_MS : next - performance.now(), alarm.signal);
    while (!alarm.signal.aborted && isDue && performance.now() < next && !(await isDue(database)));
    if (alarm.signal.aborted) await nap(job.afterChange ?? 0, stopping.signal);
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      alarm = new AbortController();
      try {
        await job.run(database, stopping.signal, wakeAll);
        await waitForTurn();
      } catch (error) {
        log.error(`The job ${name} failed`, error);
        await nap((job.restSeconds ?? 5) * 1000, stopping.signal);
      }
    }
  }

  const looping = loop();
  return {
    wake: () => void (job.afterChange !== undefined && alarm.abort()),
    stop() {
      stopping.abort();
      alarm.abort();
      return looping;
    },
  };
}

/** The scheduler. It needs no queue, since what is left to do is marked on rows. Without `work` it runs nothing. */
export function startBackground(database: Database, { work }: { work: boolean }): Background {
  const wake = (): void => {
    for (const job of running) job.wake();
  };
  const running = Object.entries(work ? JOBS : {})
    .filter(([, job]) => (job.only ?? database.kind) === database.kind)
    .map(([name, job]) => startJob(database, name, job, wake));
  return { wake, stop: async () => void (await Promise.all(running.map((job) => job.stop()))) };
}
