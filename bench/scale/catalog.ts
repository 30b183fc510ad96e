import { join } from "node:path";
import { apiAt } from "../../lib/api/client.ts";
import { sql } from "../../lib/db/sql.ts";
import { programName } from "./calls.ts";
import { type Instance, newInstance } from "./instance.ts";
import { writeOwnLogs } from "./logs.ts";
import { loadPage, median, percentile, report, samples, seconds } from "./measure.ts";

const PAGES = ["Overview", "Catalog", "Triage", "a pattern"];
const RUNS = 11;
const TOOL = programName(0);

async function pageLoaders(url: string): Promise<(() => Promise<string>)[]> {
  const { items } = await apiAt(url)("GET /patterns", { limit: 1 });
  return ["/", "/catalog", "/triage", `/patterns/${items[0]?.id}`].map((path) => () => loadPage(url + path));
}

async function pageTimes(url: string): Promise<number[][]> {
  const times = [];
  for (const load of await pageLoaders(url)) times.push((await samples(RUNS + 2, load)).slice(2));
  return times;
}

async function backtestTime(url: string): Promise<number> {
  let edits = 0;
  // Another rule each time, as when an architect types.
  const rule = () =>
    ({ type: "alias", of: "param", tool: TOOL, from: "--order-name", to: `--order${edits++}` }) as const;
  const assess = (): Promise<unknown> => apiAt(url)("POST /rules/assess", { rule: rule() });
  return median((await samples(RUNS + 2, assess)).slice(2));
}

async function timesDuringImport(instance: Instance, url: string, logs: string): Promise<number[]> {
  const loaders = await pageLoaders(url);
  const times: number[] = [];
  let importing = true;
  const imported = instance.sancho("import", logs).finally(() => {
    importing = false;
  });
  while (importing) for (const load of loaders) times.push(await seconds(load));
  await imported;
  return times;
}

export async function benchCatalog(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const calls = Math.round(1_000_000 * scale);
  const logs = {
    large: join(scratch, "large"),
    small: join(scratch, "small"),
    alone: join(scratch, "alone"),
    more: join(scratch, "more"),
  };
  const written = {
    large: writeOwnLogs(logs.large, { calls }),
    small: writeOwnLogs(logs.small, { calls: calls / 10 }),
  };
  writeOwnLogs(logs.alone, { calls, only: TOOL });
  writeOwnLogs(logs.more, { calls: calls / 100, firstSession: calls });
  const at = (kind: string): string => `${calls.toLocaleString("en")} calls, ${kind}`;

  for (const [kind, server] of servers) {
    const small = await newInstance(scratch, server);
    const perCall = (await seconds(() => small.sancho("import", logs.small))) / written.small;
    const smallPages = (await small.serving(pageTimes)).map(median);
    await small.remove();
    const alone = await newInstance(scratch, server);
    await alone.sancho("import", logs.alone);
    const backtestAlone = await alone.serving(backtestTime);
    await alone.remove();

    const large = await newInstance(scratch, server);
    const value = (await seconds(() => large.sancho("import", logs.large))) / written.large;
    report({ work: `import, per call, ${at(kind)}`, value, baseline: perCall, unit: "µs", reach: 1.3 });
    const groupBy = await large.opened(async (db) =>
      median(await samples(3, () => db.rows(sql`SELECT name, status, count(*) FROM calls GROUP BY 1, 2`))),
    );
    await large.serving(async (url) => {
      const idle = await pageTimes(url);
      const pages = idle.map(median);
      PAGES.forEach((page, index) => {
        report({
          work: `${page}, ${at(kind)}`,
          value: pages[index] ?? 0,
          baseline: smallPages[index] ?? 0,
          unit: "ms",
          reach: 2,
        });
      });
      report({
        work: `slowest page against GROUP BY, ${kind}`,
        value: Math.max(...pages),
        baseline: groupBy,
        unit: "ms",
        reach: 0.2,
      });
      report({
        work: `backtest, ${at(kind)}`,
        value: await backtestTime(url),
        baseline: backtestAlone,
        unit: "ms",
        reach: 1.5,
      });
      const busy = percentile(await timesDuringImport(large, url, logs.more), 0.95);
      report({
        work: `pages during an import, p95, ${kind}`,
        value: busy,
        baseline: percentile(idle.flat(), 0.95),
        unit: "ms",
        reach: 3,
      });
    });
    await large.remove();
  }
}
