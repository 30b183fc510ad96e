import { setTimeout as sleep } from "node:timers/promises";
import { type Backend, withBackend } from "../backend.ts";

const IDLE_MS = 3000;

export interface Lease {
  use<Result>(work: (backend: Backend) => Promise<Result>): Promise<Result>;
  end(): Promise<void>;
}

/**
 * A backend that is let go whenever it is idle. A trial can take hours, and holding the embedded database for
 * that long would keep a dashboard from starting to follow it.
 */
export function leaseBackend(): Lease {
  const waiting: { work(backend: Backend): Promise<void>; reject(error: unknown): void }[] = [];
  let holding: Promise<void> | null = null;
  let ending = false;

  async function serve(backend: Backend): Promise<void> {
    for (let until = Date.now() + IDLE_MS; waiting.length > 0 || (!ending && Date.now() < until); ) {
      const next = waiting.shift();
      try {
        await (next ? next.work(backend) : sleep(20));
      } catch (error) {
        // The dashboard may be gone, so the next use looks for a backend afresh.
        return next?.reject(error);
      }
      if (next) until = Date.now() + IDLE_MS;
    }
  }

  async function hold(): Promise<void> {
    while (waiting.length > 0)
      await withBackend(serve).catch((error: unknown) => waiting.shift()?.reject(error));
    holding = null;
  }

  return {
    use: (work) =>
      new Promise((resolve, reject) => {
        waiting.push({ work: (backend) => work(backend).then(resolve), reject });
        holding ??= hold();
      }),
    async end() {
      ending = true;
      await holding;
    },
  };
}
