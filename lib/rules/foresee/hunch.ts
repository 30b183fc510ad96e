import type { AliasRule, CoerceRule, NormalizeRule, ReshapeRule } from "../../runtime/rule.ts";
import type { Site, Survey } from "./survey.ts";

export type Rewrite = AliasRule | CoerceRule | NormalizeRule | ReshapeRule;

/** One thing that a model may type, as a rule with a single source. */
export interface Hunch {
  rule: Rewrite;
  /** Why it is not recommended. */
  risk?: string;
}

/** A meaning that some word may have. The lower its rank, the more directly the contract says so. */
export interface Reading<T> {
  word: string;
  meaning: T;
  rank: number;
}

/** The readings that are alone in their word's best rank. A word with two such meanings has none. */
export function unrivalled<R extends Reading<unknown>>(
  readings: R[],
  keyOf = (word: string): string => word,
): R[] {
  const best = new Map<string, { rank: number; meanings: Set<unknown> }>();
  for (const { word, meaning, rank } of readings) {
    const known = best.get(keyOf(word));
    if (!known || rank < known.rank) best.set(keyOf(word), { rank, meanings: new Set([meaning]) });
    else if (rank === known.rank) known.meanings.add(meaning);
  }
  const seen = new Set<string>();
  return readings.filter(({ word, meaning }) => {
    const meanings = best.get(keyOf(word))?.meanings;
    return meanings?.size === 1 && meanings.has(meaning) && !seen.has(word) && seen.add(word);
  });
}

export const riskAt = ({ complete }: Site, { argv }: Survey): string | undefined =>
  complete ? undefined : mayBeReal(argv ? "flag" : "key");

export const mayBeReal = (what: string): string =>
  `The contract is not known to list every ${what}, so this name may be a real one.`;
