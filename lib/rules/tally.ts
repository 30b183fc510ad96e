import type { MistakeEvidence } from "./evidence.ts";
import type { Case } from "./learn/lessons.ts";

export const mistakesIn = (results: { of: Case }[]): MistakeEvidence[] => results.flatMap(({ of }) => of.all);

/** With those that they stand for. */
export const countOf = (mistakes: MistakeEvidence[]): number =>
  mistakes.reduce((sum, { others }) => sum + 1 + (others?.count ?? 0), 0);

export const costOf = (mistakes: MistakeEvidence[], field: "retries" | "tokens"): number =>
  Math.round(mistakes.reduce((sum, { cost, others }) => sum + cost[field] + (others?.[field] ?? 0), 0));

/** Exact up to two, and where no mistake stands for others. Otherwise there may be more. */
export const sessionsOf = (mistakes: MistakeEvidence[]): number =>
  mistakes.reduce(
    (most, { others }) => Math.max(most, others?.sessions ?? 0),
    new Set(mistakes.map(({ session }) => session)).size,
  );
