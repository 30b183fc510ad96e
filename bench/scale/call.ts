import { type Api, apiAt } from "../../lib/api/client.ts";
import { inTurns, loadPage, median, report, seconds } from "./measure.ts";
import { caughtUp, releasedTracker, until } from "./released.ts";
import { oneMoreCall } from "./tracker.ts";

const TURNS = 5;
const KINDS = [
  ["common", "a mistake of a common pattern"],
  ["new", "a mistake of a new pattern"],
  ["working", "a working call"],
] as const;

async function mistakesIn(api: Api): Promise<number> {
  const { items } = await api("GET /patterns", { limit: 1000 });
  return items.reduce((sum, { count }) => sum + count, 0);
}

/** Seconds until Triage has been loaded with the call in it, and until proposals and backtests hold it too. */
async function send(url: string, call: ReturnType<typeof oneMoreCall>): Promise<[number, number]> {
  const api = apiAt(url);
  const before = await mistakesIn(api);
  const shown = await seconds(async () => {
    await api("POST /calls", { calls: [call] });
    if (call.exitCode === 0) return;
    await until(async () => (await mistakesIn(api)) > before);
    await loadPage(`${url}/triage`);
  });
  return [shown, shown + (await seconds(() => caughtUp(api)))];
}

/** `urls` are the baseline's, the one with more calls, and the one with more rules. */
async function compare(urls: string[], labels: string[]): Promise<void> {
  const compared = (work: string, [baseline = [], ...others]: number[][], reach?: number): void => {
    for (const [at, times] of others.entries()) {
      const figures = { value: median(times), baseline: median(baseline) };
      report({ work: `${work}, ${labels[at]}`, ...figures, unit: "ms", reach });
    }
  };
  for (const [kind, what] of KINDS) {
    const taken = await inTurns(urls, TURNS, (url, turn) => send(url, oneMoreCall(kind, turn)));
    const times = (step: 0 | 1): number[][] => taken.map((own) => own.map((each) => each[step]));
    if (kind !== "working") compared(`${what}, until it shows in Triage`, times(0), 1.5);
    compared(`${what}, until backtests hold it`, times(1));
  }
  const [few = [], , many = []] = await inTurns(urls, 3 * TURNS, (url) =>
    seconds(() => loadPage(`${url}/releases`)),
  );
  const figures = { value: median(many), baseline: median(few) };
  report({ work: `the Releases page, ${labels[1]}`, ...figures, unit: "ms", reach: 2 });
}

export async function benchCall(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const few = { calls: Math.min(10_000, Math.ceil(100_000 * scale)), rules: 10 };
  const many = { calls: Math.ceil(1_000_000 * scale), rules: Math.max(10, Math.ceil(1000 * scale)) };
  for (const [kind, server] of servers) {
    const baseline = await releasedTracker(scratch, server, few);
    const large = await releasedTracker(scratch, server, { ...few, calls: many.calls });
    const ruled = await releasedTracker(scratch, server, { ...few, rules: many.rules });
    const labels = [
      `${many.calls.toLocaleString("en")} calls, ${kind}`,
      `${many.rules.toLocaleString("en")} rules, ${kind}`,
    ];
    await baseline.serving((first) =>
      large.serving((second) => ruled.serving((third) => compare([first, second, third], labels))),
    );
    for (const instance of [baseline, large, ruled]) await instance.remove();
  }
}
