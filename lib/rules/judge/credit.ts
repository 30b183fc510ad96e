import { groupBy } from "../../memo.ts";
import type { Credit } from "../evidence.ts";
import { countOf } from "../tally.ts";
import type { Part } from "./replay.ts";

/**
 * Where a cure takes several rules, the one that removes the mistake earns half until the rest are approved,
 * and the rest divide the other half. So neither side covers a pattern without the other.
 */
function weightOf({ fate, direct, needed, partners, pending }: Part, isApproved: boolean): number {
  if (fate === "left" || !needed) return 0;
  if (direct) return pending ? 0.5 : 1;
  return pending && isApproved ? 0 : 0.5 / Math.max(partners, 1);
}

export function creditsOf(parts: Part[], isApproved: boolean): Credit[] {
  const handled = parts.filter(({ fate }) => fate !== "left");
  return [...groupBy(handled, ({ of }) => of.mistake.pattern)].map(([pattern, some]) => ({
    pattern,
    mistakes: some.reduce((sum, part) => sum + countOf(part.of.all) * weightOf(part, isApproved), 0),
  }));
}
