import { dayAt } from "../db/days.ts";
import type { Db } from "../db/db.ts";

/** One bar of a chart over time. */
export interface DayStep {
  /** Days, both included. */
  from: number;
  to: number;
  releases: number[];
}

export const during =
  ({ from, to }: Pick<DayStep, "from" | "to">) =>
  ({ day }: { day: number }): boolean =>
    day >= from && day <= to;

/** Cuts a run of days into `most` steps or fewer, each of `size` days: one, or else whole weeks. */
export async function daySteps(
  db: Db,
  first: number,
  last: number,
  most: number,
): Promise<{ size: number; steps: DayStep[] }> {
  const published = await db.prisma.release.findMany({ omit: { bundle: true }, orderBy: { number: "asc" } });
  const releases = published.map(({ number, createdAt }) => ({ number, day: dayAt(createdAt.getTime()) }));
  const span = last - first + 1;
  const size = span <= most ? 1 : 7 * Math.ceil(span / most / 7);
  const steps = Array.from({ length: Math.ceil(span / size) }, (_, index) => {
    const from = first + index * size;
    const to = Math.min(last, from + size - 1);
    return { from, to, releases: releases.filter(during({ from, to })).map(({ number }) => number) };
  });
  return { size, steps };
}
