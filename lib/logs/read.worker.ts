import { once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { type LogEvent, weightOf } from "./events.ts";
import { readLog } from "./read.ts";
import type { Reading, WeighedBatch } from "./read-ahead.ts";

const BATCH_WEIGHT = 500_000;
/** How far reading may run ahead of whoever uses the events. */
const AHEAD_WEIGHT = 12_000_000;
const EVENT_WEIGHT = 1000;

let events: LogEvent[] = [];
let weight = 0;
let ahead = 0;

parentPort?.on("message", (used: number) => {
  ahead -= used;
});

async function send(endsFile: boolean): Promise<void> {
  parentPort?.postMessage({ events, weight, endsFile } satisfies WeighedBatch);
  ahead += weight;
  [events, weight] = [[], 0];
  while (parentPort && ahead > AHEAD_WEIGHT) await once(parentPort, "message");
}

const { files, terms } = workerData as Reading;
for (const { path, name } of files) {
  for await (const batch of readLog(path, { name, terms })) {
    for (const event of batch) {
      events.push(event);
      weight += event.type === "call" ? weightOf(event.call) : EVENT_WEIGHT;
      if (weight > BATCH_WEIGHT) await send(false);
    }
  }
  await send(true);
}
