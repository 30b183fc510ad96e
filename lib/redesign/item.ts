import type { Category } from "../diagnose/mistake.ts";
import { groupBy, sortedSet } from "../memo.ts";
import type { MistakeEvidence } from "../rules/evidence.ts";
import type { Observed } from "./use.ts";

export const ITEM_KINDS = [
  "rename",
  "consistent",
  "default",
  "build",
  "explain",
  "remove",
  "shorten",
] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** One thing to change in a tool. In its sentences, names stand between backticks. */
export interface Item {
  kind: ItemKind;
  summary: string;
  /** The figures that it rests on. */
  evidence: string;
  /** What would not have been spent, had the tool been so all along. */
  saves: { calls: number; tokens: number };
  mistakes: MistakeEvidence[];
  /** The contract has the change by now. */
  done: boolean;
}

/** What one command's results came to. */
export interface Output {
  command: string;
  calls: number;
  tokens: number;
}

export interface Study {
  evidence: Observed;
  /** Each pattern that is not dismissed, with its mistakes. */
  patterns: { category: Category; mistakes: MistakeEvidence[] }[];
  outputs: Output[];
  sessions: number;
}

/** Fewer may be one caller's habit. */
export const MIN_SESSIONS = 3;

export const sessionsOf = (mistakes: readonly MistakeEvidence[]): string[] =>
  sortedSet(mistakes.map(({ session }) => session));

export function costOf(mistakes: readonly MistakeEvidence[]): Item["saves"] {
  const sum = (field: "wasted" | "tokens"): number =>
    Math.round(mistakes.reduce((total, { cost }) => total + (cost[field] ?? 0), 0));
  return { calls: sum("wasted"), tokens: sum("tokens") };
}

/** The text that stands most often, with how often; of equals, the first in order. */
export function commonest(texts: readonly string[]): { text: string; count: number } | undefined {
  return [...groupBy(texts.toSorted(), (text) => text)]
    .map(([text, all]) => ({ text, count: all.length }))
    .sort((a, b) => b.count - a.count)[0];
}
