import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiAt } from "../../lib/api/client.ts";
import { packagePath } from "../../lib/package-root.ts";
import { allPages } from "../../lib/services/page.ts";
import { fillerRule } from "../decide.ts";
import { type Instance, newInstance } from "./instance.ts";
import { writeTrackerLog } from "./tracker.ts";

/** Asks less often as time passes, since each answer takes from the work that is awaited. */
export async function until(isSo: () => Promise<boolean>): Promise<void> {
  const start = performance.now();
  while (!(await isSo())) await sleep(10 + (performance.now() - start) / 20);
}

export const caughtUp = (api: Api): Promise<void> =>
  until(async () => (await api("GET /status", {})).pendingSince === null);

/** Sancho's own recommendations, and where those run out, made-up rules for the busiest command. */
async function approve(api: Api, rules: number): Promise<void> {
  const proposed = await allPages((page) => api("GET /rules", { ...page, status: "proposed" }));
  const ids = proposed.flatMap(({ id, recommended }) => (recommended ? id : [])).slice(0, rules);
  const made = Array.from({ length: rules - ids.length }, (_, nth) => fillerRule(nth));
  if (made.length > 0)
    ids.push(...(await api("POST /rules/import", { text: JSON.stringify({ rules: made }) })).ids);
  await api("POST /rules/approve", { ids });
}

/** A catalog of so many of the tracker's calls, with its contract and a release of so many rules. */
export async function releasedTracker(
  scratch: string,
  server: string | null,
  { calls, rules }: { calls: number; rules: number },
): Promise<Instance> {
  const instance = await newInstance(scratch, server);
  await instance.sancho("contract", "probe", "--", packagePath("examples/tracker/tracker"));
  const logs = writeTrackerLog(join(scratch, "tracker"), 0, calls);
  await instance.sancho("import", logs);
  rmSync(logs, { recursive: true });
  await instance.serving(async (url) => {
    const api = apiAt(url);
    await approve(api, rules);
    await api("POST /releases", {});
    await caughtUp(api);
  });
  return instance;
}
