import type { Database } from "../db/db.ts";
import { log } from "../log.ts";
import { catchUp, tidyUp } from "./catch-up.ts";

export interface Background {
  wake(): void;
  stop(): Promise<void>;
}

const TIDY_EVERY_MS = 60_000;
const WAKE_DELAY_MS = 50;

/** Runs `catchUp` after each change, never twice at once. */
export function startBackground(database: Database): Background {
  const stopping = new AbortController();
  let queue: Promise<unknown> = Promise.resolve();
  let _waiting: NodeJS.Timeout | undefined;
  const enqueue = (work: () => Promise<unknown>): void => {
    queue = queue
      .then(() => (stopping.signal.aborted ? undefined : work()))
      .catch((error: unknown) => log.error("Background work failed", error));
  };
  const wake = (): void => {
    _waiting ??= setTimeout(enqueue, WAKE_DELAY_MS, () => {
      _waiting = undefined;
      return catchUp(database, stopping.signal);
    });
  };
  const tidy = (): void => enqueue(() => tidyUp(database).then(wake));
  const timer = setInterval(tidy, TIDY_EVERY_MS);
  tidy();
  return {
    wake,
    async stop() {
      stopping.abort();
      clearInterval(timer);
      await queue;
    },
  };
}
