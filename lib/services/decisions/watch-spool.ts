import { setTimeout as sleep } from "node:timers/promises";
import { drainSpool } from "../../adapters/spool.ts";
import { log } from "../../log.ts";
import type { Context } from "../context.ts";
import { storeDecisions } from "./store.ts";

const EVERY_MS = 500;
const AFTER_FAILURE_MS = 30_000;

/** Takes in what this computer's runtimes have spooled, until the function that it returns is called. */
export function watchSpool(context: Context, home: string): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const watch = async (): Promise<void> => {
    while (!signal.aborted) {
      let pause = EVERY_MS;
      await drainSpool(home, async (records) => void (await storeDecisions(context, records))).catch(
        (error) => {
          log.error("Spooled decisions could not be stored", error);
          pause = AFTER_FAILURE_MS;
        },
      );
      await sleep(pause, null, { signal }).catch(() => {});
    }
  };
  const watching = watch();
  return () => {
    stopping.abort();
    return watching;
  };
}
