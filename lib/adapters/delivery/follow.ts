import { unwatchFile, watchFile } from "node:fs";
import type { Bundle } from "../../runtime/bundle.ts";
import { type Loaded, loadBundle, passingWarnings } from "./load.ts";
import { isUrl, refreshMs, type Source } from "./source.ts";

export interface Followed {
  current(): Bundle | null;
  stop(): void;
}

/** Keeps the bundle of a long-running process up to date, without keeping the process alive. */
export async function followBundle(source: Source, warn: (problem: string) => void): Promise<Followed> {
  let bundle: Bundle | null = null;
  let said: string[] = [];
  const take = (loaded: Loaded): void => {
    // Where no cache can be written, the last good bundle is the one in memory.
    const kept = bundle && !loaded.bundle;
    const warnings = kept
      ? loaded.warnings.map((problem) => `${problem}; keeping the last good one.`)
      : passingWarnings(loaded);
    for (const warning of warnings) if (!said.includes(warning)) warn(warning);
    said = warnings;
    // The same object keeps the index that was built for it.
    if (loaded.bundle && JSON.stringify(loaded.bundle) !== JSON.stringify(bundle)) bundle = loaded.bundle;
  };
  let reloading = Promise.resolve();
  const reload = (): void => {
    reloading = reloading.then(() => loadBundle(source, { fresh: true })).then(take);
  };

  take(await loadBundle(source));
  if (isUrl(source.location)) {
    const timer = setInterval(reload, Math.max(refreshMs(), 3000)).unref();
    return { current: () => bundle, stop: () => clearInterval(timer) };
  }
  watchFile(source.location, { persistent: false, interval: 500 }, reload);
  return { current: () => bundle, stop: () => unwatchFile(source.location, reload) };
}
