import type { Db } from "../../db/db.ts";
import { type Columns, given, insertRows, sql, trusted } from "../../db/sql.ts";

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

/** A session has one project. */
const WITHIN_SESSION: (keyof Usage)[] = ["day", "toolId", "command", "model", "harness", "release", "era"];

export function sumUsage(entries: Usage[], keys = WITHIN_SESSION): Usage[] {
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

interface Rollup {
  table: string;
  keys: (keyof Usage)[];
  /** A row is deleted when the first of these is 0. */
  sums: (typeof COUNTS)[number][];
}

const ROLLUPS: Rollup[] = [
  {
    table: "day_usage",
    keys: ["day", "project", "model", "harness", "release"],
    sums: ["calls", "mistaken"],
  },
  {
    table: "tool_usage",
    keys: ["toolId", "day", "project", "model", "harness", "release", "era"],
    sums: ["invoked", "calls", "failed", "mistaken"],
  },
  {
    table: "command_usage",
    keys: ["toolId", "command", "day", "project", "model"],
    sums: ["calls", "outputTokens"],
  },
];

const columnOf = (field: string): string => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function columnsOf(fields: (keyof Usage)[], sample: Usage): Columns<Usage> {
  const typeOf = (field: keyof Usage): string =>
    typeof sample[field] === "string" ? "text" : field === "outputTokens" ? "float8" : "int";
  return Object.fromEntries(
    fields.map((field) => [columnOf(field), [typeOf(field), (row) => row[field] ?? 0]]),
  );
}

async function addTo(db: Db, { table, keys, sums }: Rollup, delta: Usage[]): Promise<void> {
  const rows = sumUsage(delta, keys).filter((row) => sums.some((sum) => row[sum] !== 0));
  const [sample] = rows;
  const [count = "calls"] = sums;
  if (!sample) return;
  const key = trusted(keys.map(columnOf).join(", "));
  const added = sums.map(columnOf).map((column) => `${column} = ${table}.${column} + excluded.${column}`);
  await db.run(sql`${insertRows(table, rows, columnsOf([...keys, ...sums], sample))}
    ON CONFLICT (${key}) DO UPDATE SET ${trusted(added.join(", "))}`);
  const shrunk = rows.filter((row) => row[count] < 0);
  if (shrunk.length === 0) return;
  await db.run(sql`DELETE FROM ${trusted(table)} WHERE ${trusted(count)} = 0
    AND (${key}) IN (SELECT * FROM ${given(shrunk, columnsOf(keys, sample))})`);
}

/** Replaces what some sessions added to the rollups with what they add now. */
export async function replaceUsage(db: Db, before: Usage[], after: Usage[]): Promise<void> {
  const delta = [...before.map(negated), ...after];
  for (const rollup of ROLLUPS) await addTo(db, rollup, delta);
}
