import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../lib/package-root.ts";

export const BIN = process.env.SANCHO_BIN ?? packagePath("bin", "sancho.cjs");

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function samples(times: number, work: () => Promise<unknown>): Promise<number[]> {
  const taken = [];
  for (let run = 0; run < times; run++) taken.push(await seconds(work));
  return taken;
}

export function percentile(values: number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
    Number.NaN
  );
}

export const median = (values: number[]): number => percentile(values, 0.5);

/** Takes from each in turn, so that a machine's drift falls on all alike. The first turn only warms them up. */
export async function inTurns<Side, Taken>(
  sides: Side[],
  turns: number,
  take: (side: Side, turn: number) => Promise<Taken>,
): Promise<Taken[][]> {
  const taken = sides.map((): Taken[] => []);
  for (let turn = 0; turn <= turns; turn++)
    for (const [at, side] of sides.entries()) taken[at]?.push(await take(side, turn));
  return taken.map((own) => own.slice(1));
}

export async function loadPage(url: string): Promise<string> {
  const response = await fetch(url);
  const html = await response.text();
  // A page that fails while it streams has answered 200 already.
  if (!response.ok || /<template data-dgst/.test(html)) throw new Error(`${url} failed.`);
  return html;
}

/** Runs Node to the end, and gives its stderr. */
export async function node(args: string[], env: NodeJS.ProcessEnv = process.env): Promise<string> {
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`node ${args.join(" ").slice(0, 200)} exited with ${code}: ${stderr}`);
  return stderr;
}

interface Row {
  work: string;
  value: number;
  baseline: number;
  unit: "s" | "ms" | "µs" | "MB";
  /** Some rows only inform. */
  reach?: number;
}

/** Printed as it comes, since a whole run takes long. Times are given in seconds. */
export function report({ work, value, baseline, unit, reach }: Row): void {
  const factor = { s: 1, ms: 1e3, µs: 1e6, MB: 1 }[unit];
  const amount = (number: number): string => `${Number((number * factor).toPrecision(3))} ${unit}`;
  const ratio = value / baseline;
  const verdict = reach ? `${reach}× | ${ratio <= reach ? "met" : "missed"}` : "|";
  console.log(`| ${work} | ${amount(value)} | ${amount(baseline)} | ${ratio.toFixed(2)}× | ${verdict} |`);
}
