import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiAt } from "../../lib/api/client.ts";
import { median, report } from "./measure.ts";
import { releasedTracker } from "./released.ts";
import { trackerCall } from "./tracker.ts";

const CALLS_PER_SECOND = 50;
const REQUEST_EVERY_MS = 200;

interface Reading {
  /** Seconds since the start. */
  at: number;
  megabytes: number;
  /** Seconds since the oldest call arrived that is not yet in every backtest. */
  behind: number;
}

/** Each request holds all the calls that are due by the clock, so a slow server gets no fewer. */
async function send(api: Api, first: number, elapsed: () => number, duration: number): Promise<void> {
  for (let sent = 0; elapsed() < duration; ) {
    const length = Math.ceil(elapsed() * CALLS_PER_SECOND) - sent;
    const time = new Date().toISOString();
    const calls = Array.from({ length }, () => ({ ...trackerCall(first + sent++), time }));
    await Promise.all([api("POST /calls", { calls }), sleep(REQUEST_EVERY_MS)]);
  }
}

async function trickle(api: Api, pid: number, first: number, duration: number): Promise<Reading[]> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const readings: Reading[] = [];
  const read = async (): Promise<void> => {
    for (let at = 0; at < duration; at = elapsed()) {
      const megabytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
      const [{ now, pendingSince }] = await Promise.all([api("GET /status", {}), sleep(1000)]);
      readings.push({ at, megabytes, behind: (Date.parse(now) - Date.parse(pendingSince ?? now)) / 1000 });
    }
  };
  await Promise.all([send(api, first, elapsed, duration), read()]);
  return readings;
}

export async function benchTrickle(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const calls = Math.ceil(10_000 * scale) * 100;
  const minute = Math.max(6, Math.round(60 * scale));
  for (const [kind, server] of servers) {
    const instance = await releasedTracker(scratch, server, { calls, rules: 10 });
    const readings = await instance.serving((url, { pid = 0 }) =>
      trickle(apiAt(url), pid, calls, 10 * minute),
    );
    await instance.remove();
    // Memory saws up and down with the collector, so each figure is the median of the half minute before it.
    const compared = (figure: keyof Reading): { value: number; baseline: number } => {
      const before = (end: number): number =>
        median(
          readings.flatMap((reading) =>
            reading.at >= end - minute / 2 && reading.at < end ? reading[figure] : [],
          ),
        );
      return { value: before(10 * minute), baseline: before(minute) };
    };
    const after = `after ${10 * minute} s of ${CALLS_PER_SECOND} calls a second, from ${calls.toLocaleString("en")}, ${kind}`;
    report({ work: `memory ${after}`, ...compared("megabytes"), unit: "MB", reach: 1.2 });
    report({ work: `backlog ${after}`, ...compared("behind"), unit: "s" });
  }
}
