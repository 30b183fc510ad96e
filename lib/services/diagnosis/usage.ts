import type { Db } from "../../db/db.ts";
import { insertRows, sql } from "../../db/sql.ts";

/** One session's calls of one command on one day. */
export interface Usage {
  day: number;
  toolId: string;
  command: string;
  project: string;
  model: string;
  harness: string;
  release: number;
  /** Left out before the first release. */
  era?: number;
  calls: number;
  invoked: number;
  failed: number;
  mistaken: number;
  outputTokens: number;
}

const COUNTS = ["calls", "invoked", "failed", "mistaken", "outputTokens"] as const;
const DAY_MS = 86_400_000;
const UNDATED = -1;

export const dayOf = (time: number | null): number => (time === null ? UNDATED : Math.floor(time / DAY_MS));

export function sumUsage(entries: Usage[], keys: (keyof Usage)[]): Usage[] {
  const sums = new Map<string, Usage>();
  for (const entry of entries) {
    const key = keys.map((name) => entry[name]).join("\n");
    const sum = sums.get(key);
    if (!sum) sums.set(key, { ...entry });
    else for (const count of COUNTS) sum[count] += entry[count];
  }
  return [...sums.values()];
}

function negated(entry: Usage): Usage {
  return { ...entry, ...Object.fromEntries(COUNTS.map((count) => [count, -entry[count]])) };
}

/** Replaces what some sessions added to the rollups with what they add now. */
export async function replaceUsage(db: Db, before: Usage[], after: Usage[]): Promise<void> {
  const delta = [...before.map(negated), ...after];
  const byTool = sumUsage(delta, ["day", "toolId", "project", "model", "harness", "release", "era"]);
  const byCommand = sumUsage(delta, ["day", "toolId", "command", "project", "model"]);
  const where = {
    day: ["int", (row) => row.day],
    tool_id: ["text", (row) => row.toolId],
    project: ["text", (row) => row.project],
    model: ["text", (row) => row.model],
    calls: ["int", (row) => row.calls],
  } satisfies Parameters<typeof insertRows<Usage>>[2];

  const tools = insertRows(
    "tool_usage",
    byTool.filter((row) => row.calls || row.invoked || row.failed || row.mistaken),
    {
      ...where,
      harness: ["text", (row) => row.harness],
      release: ["int", (row) => row.release],
      era: ["int", (row) => row.era ?? 0],
      invoked: ["int", (row) => row.invoked],
      failed: ["int", (row) => row.failed],
      mistaken: ["int", (row) => row.mistaken],
    },
  );
  await db.run(sql`${tools} ON CONFLICT (day, tool_id, project, model, harness, release, era) DO UPDATE SET
    calls = tool_usage.calls + excluded.calls, invoked = tool_usage.invoked + excluded.invoked,
    failed = tool_usage.failed + excluded.failed, mistaken = tool_usage.mistaken + excluded.mistaken`);

  const commands = insertRows(
    "command_usage",
    byCommand.filter((row) => row.calls || row.outputTokens),
    {
      ...where,
      command: ["text", (row) => row.command],
      output_tokens: ["float8", (row) => row.outputTokens],
    },
  );
  await db.run(sql`${commands} ON CONFLICT (tool_id, command, day, project, model) DO UPDATE SET
    calls = command_usage.calls + excluded.calls, output_tokens = command_usage.output_tokens + excluded.output_tokens`);

  if (before.length === 0) return;
  const days = [...new Set(before.map((row) => row.day))];
  await db.run(sql`DELETE FROM tool_usage WHERE day = ANY(${days}) AND invoked = 0`);
  await db.run(sql`DELETE FROM command_usage WHERE day = ANY(${days}) AND calls = 0`);
}
