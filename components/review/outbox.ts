import { createStore } from "../ui/store.ts";

/** How many changes the server has yet to confirm. */
export const unsent = createStore(0);

let last: Promise<unknown> = Promise.resolve();

const holdPage = (event: Event): void => event.preventDefault();

/** Sends changes one at a time, in the order of the keys, and goes on after the screen is left. */
export function send<Result>(change: () => Promise<Result>): Promise<Result> {
  unsent.set(unsent.get() + 1);
  window.addEventListener("beforeunload", holdPage);
  const sent = last.then(change).finally(() => {
    unsent.set(unsent.get() - 1);
    if (unsent.get() === 0) window.removeEventListener("beforeunload", holdPage);
  });
  last = sent.catch(() => undefined);
  return sent;
}
