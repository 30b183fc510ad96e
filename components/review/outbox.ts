import { isPassing } from "../ui/failure.tsx";
import { outdate, refresh } from "../ui/refresh.tsx";
import { createStore } from "../ui/store.ts";

/** How many changes the server has yet to confirm. */
export const unsent = createStore(0);

/** Why the first of them cannot be sent for now. */
export const stalled = createStore<{ error: unknown; retry(): void } | null>(null);

const QUIET_MS = 350;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;

let last: Promise<unknown> = Promise.resolve();
let quiet: ReturnType<typeof setTimeout> | undefined;

const holdPage = (event: Event): void => event.preventDefault();

function pause(error: unknown, ms: number): Promise<void> {
  const over = new AbortController();
  return new Promise<void>((retry) => {
    setTimeout(retry, ms);
    for (const name of ["online", "focus"])
      window.addEventListener(name, () => retry(), { signal: over.signal });
    stalled.set({ error, retry });
  }).finally(() => over.abort());
}

async function insist<Result>(change: () => Promise<Result>): Promise<Result> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      return await change();
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(error, wait);
    }
  }
}

/**
 * Sends changes one at a time, in the order of the keys, and goes on after the screen is left. One that gets
 * no answer is sent until it does, so it must be safe to repeat.
 */
export function send<Result>(change: () => Promise<Result>): Promise<Result> {
  unsent.set(unsent.get() + 1);
  outdate();
  clearTimeout(quiet);
  window.addEventListener("beforeunload", holdPage);
  const sent = last
    .then(() => insist(change))
    .finally(() => {
      outdate();
      stalled.set(null);
      unsent.set(unsent.get() - 1);
      if (unsent.get() > 0) return;
      window.removeEventListener("beforeunload", holdPage);
      quiet = setTimeout(refresh, QUIET_MS);
    });
  last = sent.catch(() => undefined);
  return sent;
}

/** Resolves once the server has answered every change so far. */
export const allSent = (): Promise<unknown> => last;
