import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Call } from "../lib/calls/call.ts";
import { listLogFiles } from "../lib/logs/files.ts";
import { groupBy } from "../lib/memo.ts";
import { packagePath } from "../lib/package-root.ts";
import { shippedPacks } from "../lib/packs/packs.ts";
import { bundleOf, type Fates, fatesOf } from "../lib/packs/savings.ts";
import { backtest } from "../lib/rules/backtest.ts";
import { proposeRules } from "../lib/rules/propose.ts";
import { hiddenErrors } from "../lib/runtime/hidden-errors.ts";
import { hintsFor } from "../lib/runtime/hints.ts";
import { evidenceOf, readSessions, revealedContracts } from "./proposals/learn.ts";

const SHARED = packagePath("..", "shared", "logs");
/** Coding agents at their daily work. The other folders hold benchmarks' runs and formats' samples. */
const EVERYDAY = [
  "claude-code",
  "claude-stream-json/marquex+trackgentic",
  "codex",
  "copilot-cli",
  "gemini-cli",
  "opencode",
  "pi",
];

const filesIn = async (paths: string[]): Promise<string[]> =>
  (await listLogFiles(paths)).files.map(({ path }) => path);

const isSetAside = (file: string): boolean =>
  createHash("sha256").update(relative(SHARED, file)).digest().readUInt32BE() % 3 === 0;

function printRow(measure: string, count: number, of: number, more = ""): void {
  const share = `${((100 * count) / Math.max(1, of)).toFixed(1)}%`;
  console.log(
    `  ${measure.padEnd(50)}${share.padStart(7)}${`${count}/${of}`.padStart(11)}  ${more}`.trimEnd(),
  );
}

/** Hints on calls that hold no mistake. Diagnosis misses some mistakes, so each hint is named. */
function printStrays(measure: string, calls: Call[]): void {
  const bundle = bundleOf(shippedPacks().flatMap(({ rules }) => rules));
  const given = calls.flatMap(({ commands, server, harness, name, input, status, output }) => {
    const line = commands.join("\n");
    const call = line ? { line } : { tool: `${server ?? harness}/${name}`, input };
    return hintsFor(bundle, call, status === "failed" ? output : hiddenErrors(line, output))[0]?.rule ?? [];
  });
  const each = [...groupBy(given, (id) => id)].map(([id, { length }]) => `${id} ${length}`);
  printRow(measure, given.length, calls.length, each.sort().join(", "));
}

/** What Sancho has on offer after importing these sessions alone into an empty catalog. */
export function report(title: string, sessions: Call[][]): Fates {
  const calls = new Map(sessions.flat().map((call) => [call.key, call]));
  const failed = new Set([...calls.keys()].filter((key) => calls.get(key)?.status === "failed"));
  const tools = evidenceOf(sessions, revealedContracts(sessions));
  const mistakes = tools.flatMap((evidence) => evidence.mistakes);
  const shipped = shippedPacks().flatMap(({ rules }) => rules);
  const packed = fatesOf(shipped, tools, failed);
  // Proposals may be rivals, of which an architect picks one, so each is tried alone.
  const proposed = tools.flatMap((evidence) =>
    proposeRules(evidence, []).flatMap(({ key, rule }) => [
      ...fatesOf([{ ...rule, id: key, revision: 1 }], [evidence], failed),
    ]),
  );
  const offers = [...packed, ...proposed];
  const absorbed = offers.filter(([, fate]) => fate === "absorbed");
  const offered = new Map([...offers, ...absorbed]);
  const own = [...offered.keys()].filter(
    ({ call, fingerprint }) => fingerprint.tool === calls.get(call)?.harness,
  );

  console.log(`${title}: ${sessions.length} sessions, ${calls.size} calls`);
  printRow("mistakes with a rule or a hint on offer", offered.size, mistakes.length, "aim: 70%");
  printRow("  without those for a harness's own tools", offered.size - own.length, mistakes.length);
  printRow("  from a pack", packed.size, mistakes.length);
  printRow("  from a proposal", new Map(proposed).size, mistakes.length);
  printRow("  that would be absorbed", new Map(absorbed).size, mistakes.length);
  const mistaken = new Set(mistakes.map(({ call }) => call));
  const sound = groupBy(
    [...calls.values()].filter(({ key }) => !mistaken.has(key)),
    ({ status }) => status,
  );
  printStrays("ordinary failures that get a pack's hint", sound.get("failed") ?? []);
  printStrays("working calls that get a pack's hint", sound.get("ok") ?? []);
  const rewrites = shipped.filter(({ type }) => type !== "hint");
  printRow(
    "working invocations that a pack changes",
    tools.reduce((sum, evidence) => sum + backtest(rewrites, evidence).changed, 0),
    tools.flatMap(({ working }) => working).reduce((sum, { count }) => sum + count, 0),
  );
  return offered;
}

export async function run(logs: string | undefined): Promise<void> {
  if (logs !== undefined) report(logs, await readSessions(await filesIn([logs])));
  else if (!existsSync(SHARED))
    console.log("Skipped, because ../shared is absent. Name other logs with --logs.");
  else {
    const files = await filesIn(EVERYDAY.map((folder) => join(SHARED, folder)));
    const developed = await readSessions(files.filter((file) => !isSetAside(file)));
    report("The two thirds that were developed on", developed);
    // A session's checkpoints and forks share their calls, and may fall on both sides.
    const seen = new Set(developed.flat().map(({ key }) => key));
    const rest = (await readSessions(files.filter(isSetAside))).map((calls) =>
      calls.filter(({ key }) => !seen.has(key)),
    );
    report(
      "The third that was set aside",
      rest.filter((calls) => calls.length > 0),
    );
  }
}
