import { unwatchFile, watchFile } from "node:fs";
import type { Bundle } from "../../runtime/bundle.ts";
import { isUrl } from "../../url.ts";
import { lastAttempt, lastGood } from "./cache.ts";
import { type Loaded, loadBundle, passingWarnings } from "./load.ts";
import { probe } from "./probe.ts";
import { asksEveryCall, refreshMs, type Source } from "./source.ts";

export interface Followed {
  current(): Bundle | null;
  /**
   * Runs `work` once `current` has the latest release of a server on this computer, and at once for any other
   * source. Work keeps its order.
   */
  inTurn<Result>(work: () => Result): Result | Promise<Result>;
  stop(): void;
}

export const AT_ONCE: Followed["inTurn"] = (work) => work();

/** Keeps the bundle of a long-running process up to date, without keeping the process alive. */
export async function followBundle(source: Source, warn: (problem: string) => void): Promise<Followed> {
  const local = asksEveryCall(source.location);
  let bundle: Bundle | null = null;
  let etag: string | null = null;
  let hangs = false;
  let said: string[] = [];
  const take = (loaded: Loaded): void => {
    // Where no cache can be written, the last good bundle is the one in memory.
    const kept = bundle && !loaded.bundle;
    const warnings = kept
      ? loaded.warnings.map((problem) => `${problem}; keeping the last good one.`)
      : passingWarnings(loaded);
    for (const warning of warnings) if (!said.includes(warning)) warn(warning);
    said = warnings;
    if (local) [etag, hangs] = [lastGood(source)?.etag ?? null, lastAttempt(source).cause === "timeout"];
    // The same object keeps the index that was built for it.
    if (loaded.bundle && JSON.stringify(loaded.bundle) !== JSON.stringify(bundle)) bundle = loaded.bundle;
  };
  let reloading = Promise.resolve();
  const reload = (): Promise<void> => {
    reloading = reloading.then(() => loadBundle(source, { fresh: true })).then(take);
    return reloading;
  };
  let asked = Promise.resolve();
  const ask = async (): Promise<void> => {
    // Until the timer finds it well again, no call waits for a server that hangs.
    const found = hangs || !etag ? null : await probe(source.location, etag);
    if (found === "timeout") hangs = true;
    if (found === "changed") await reload();
  };
  const inTurn: Followed["inTurn"] = (work) => {
    const answer = ask();
    asked = asked.then(() => answer);
    return asked.then(work);
  };

  take(await loadBundle(source));
  if (isUrl(source.location)) {
    const timer = setInterval(reload, Math.max(refreshMs(), 3000)).unref();
    return { current: () => bundle, inTurn: local ? inTurn : AT_ONCE, stop: () => clearInterval(timer) };
  }
  watchFile(source.location, { persistent: false, interval: 500 }, reload);
  return { current: () => bundle, inTurn: AT_ONCE, stop: () => unwatchFile(source.location, reload) };
}
