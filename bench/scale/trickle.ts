import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiAt } from "../../lib/api/client.ts";
import { median, report } from "./measure.ts";
import { releasedTracker } from "./released.ts";
import { trackerCall } from "./tracker.ts";

const CALLS_PER_REQUEST = 10;
const REQUESTS_PER_SECOND = 5;

interface Reading {
  megabytes: number;
  /** Seconds since the oldest call that is not yet in every backtest was due to be sent. */
  behind: number;
}

/** Sends calls by the clock, whether or not the server keeps up, and takes a reading each second. */
async function trickle(api: Api, pid: number, first: number, duration: number): Promise<Reading[]> {
  const readings: Reading[] = [];
  const start = Date.now();
  for (let request = 1, sent = first; readings.length < duration; request++) {
    const due = start + (request * 1000) / REQUESTS_PER_SECOND;
    await sleep(Math.max(0, due - Date.now()));
    const time = new Date().toISOString();
    const calls = Array.from({ length: CALLS_PER_REQUEST }, () => ({ ...trackerCall(sent++), time }));
    await api("POST /calls", { calls });
    if (request % REQUESTS_PER_SECOND > 0) continue;
    const late = Date.now() - due;
    const { now, pendingSince } = await api("GET /status", {});
    readings.push({
      megabytes: Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024,
      behind: (late + Date.parse(now) - Date.parse(pendingSince ?? now)) / 1000,
    });
  }
  return readings;
}

export async function benchTrickle(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const calls = Math.ceil(10_000 * scale) * 100;
  const minute = Math.max(2, Math.round(60 * scale));
  for (const [kind, server] of servers) {
    const instance = await releasedTracker(scratch, server, { calls, rules: 10 });
    const readings = await instance.serving((url, { pid = 0 }) =>
      trickle(apiAt(url), pid, calls, 10 * minute),
    );
    await instance.remove();
    // Memory saws up and down with the collector, so each figure is the median of the half minute before it.
    const compared = (figure: keyof Reading): { value: number; baseline: number } => {
      const before = (end: number): number =>
        median(readings.slice(end - Math.ceil(minute / 2), end).map((reading) => reading[figure]));
      return { value: before(10 * minute), baseline: before(minute) };
    };
    const after = `after ${10 * minute} s of 50 calls a second, from ${calls.toLocaleString("en")}, ${kind}`;
    report({ work: `memory ${after}`, ...compared("megabytes"), unit: "MB", reach: 1.2 });
    report({ work: `backlog ${after}`, ...compared("behind"), unit: "s" });
  }
}
