import { z } from "zod";
import type { Pattern } from "../../generated/prisma/client.ts";
import { wasAndIs } from "../stale.ts";

const patternStateSchema = z.object({
  review: z.string(),
  snoozedUntil: z.iso.datetime().nullable(),
  snoozedToCount: z.int().nullable(),
  dismissReason: z.string().nullable(),
  assignee: z.string().nullable(),
  categoryOverride: z.string().nullable(),
  mergedIntoId: z.string().nullable(),
  acknowledgedAt: z.iso.datetime().nullable(),
  acknowledgedCall: z.int().nullable(),
});

/** What people decide about a pattern, and whether anybody has yet. */
export type PatternState = z.output<typeof patternStateSchema> & { reviewed: boolean };
export type SeenPattern = Partial<z.output<typeof patternStateSchema>>;

export const seenPatternsSchema = z
  .record(z.string(), patternStateSchema.partial())
  .default({})
  .describe("By id, what you saw of each pattern. If somebody has changed that since, nothing is done");

export const patternStateOf = (pattern: Pattern): PatternState => ({
  review: pattern.review,
  snoozedUntil: pattern.snoozedUntil?.toISOString() ?? null,
  snoozedToCount: pattern.snoozedToCount,
  dismissReason: pattern.dismissReason,
  assignee: pattern.assignee,
  categoryOverride: pattern.categoryOverride,
  mergedIntoId: pattern.mergedIntoId,
  acknowledgedAt: pattern.acknowledgedAt?.toISOString() ?? null,
  acknowledgedCall: pattern.acknowledgedCall,
  reviewed: pattern.reviewedAt !== null,
});

function describeReview({ review, snoozedUntil, snoozedToCount, dismissReason }: SeenPattern): string {
  if (review === "dismissed" && dismissReason) return `dismissed (“${dismissReason}”)`;
  if (snoozedUntil) return `snoozed until ${snoozedUntil.slice(0, 10)}`;
  return snoozedToCount ? `snoozed until mistake ${snoozedToCount}` : `${review}`;
}

interface AspectOf {
  fields: (keyof SeenPattern)[];
  describe(state: SeenPattern): string;
}

/** Each is changed on its own, so one person may assign a pattern while another dismisses it. */
export const PATTERN_ASPECTS = {
  review: { fields: ["review", "snoozedUntil", "snoozedToCount", "dismissReason"], describe: describeReview },
  assignee: { fields: ["assignee"], describe: ({ assignee }) => `assigned to ${assignee ?? "nobody"}` },
  category: {
    fields: ["categoryOverride"],
    describe: ({ categoryOverride }) => `filed under ${categoryOverride ?? "its diagnosed category"}`,
  },
  merge: {
    fields: ["mergedIntoId"],
    describe: ({ mergedIntoId }) => (mergedIntoId ? `merged into ${mergedIntoId}` : "a pattern of its own"),
  },
  acknowledgement: {
    fields: ["acknowledgedAt", "acknowledgedCall"],
    describe: ({ acknowledgedAt }) =>
      acknowledgedAt ? `acknowledged at ${acknowledgedAt}` : "not acknowledged",
  },
} satisfies Record<string, AspectOf>;

export type Aspect = keyof typeof PATTERN_ASPECTS;

export function differingAspects(seen: SeenPattern, now: SeenPattern): Aspect[] {
  return (Object.keys(PATTERN_ASPECTS) as Aspect[]).filter((aspect) =>
    PATTERN_ASPECTS[aspect].fields.some((field) => seen[field] !== undefined && seen[field] !== now[field]),
  );
}

/** In words, or "" where they agree on these aspects. */
export function patternDifference(seen: SeenPattern, now: SeenPattern, aspects: Aspect[]): string {
  return differingAspects(seen, now)
    .filter((aspect) => aspects.includes(aspect))
    .map((aspect) => PATTERN_ASPECTS[aspect].describe)
    .map((describe) => wasAndIs(describe(seen), describe(now)))
    .join("; ");
}
