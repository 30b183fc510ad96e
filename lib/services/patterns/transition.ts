export const REVIEWS = ["new", "open", "snoozed", "dismissed"] as const;
export const PATTERN_STATUSES = ["new", "open", "covered", "snoozed", "dismissed", "regressed"] as const;

export type Review = (typeof REVIEWS)[number];
export type PatternStatus = (typeof PATTERN_STATUSES)[number];

/** Where a pattern stands. People set its `review` and snooze; only `transition` sets the rest. */
export interface Standing {
  review: Review;
  snoozedUntil: Date | null;
  snoozedToCount: number | null;
  status: PatternStatus;
  layer: number;
  regressedAt: Date | null;
  announced: PatternStatus | null;
}

/** What logs, rules and releases say of a pattern. */
export interface Facts {
  count: number;
  /** People have worked on it, which freezes its layer. */
  reviewed: boolean;
  /** It first happened after its tool's first release, or under one. */
  afterRelease: boolean;
  /** How much of it the approved rules handle, summed. */
  share: number;
  /** A call that nobody has acknowledged failed under a release whose answer is still the approved one. */
  failed: boolean;
  failedAt: Date | null;
}

/** Rules cover a pattern once they handle more than this share of it. */
export const COVERING_SHARE = 0.5;

function statusOf(review: Review, { failed, share }: Facts): PatternStatus {
  if (review === "dismissed" || (review === "snoozed" && failed)) return review;
  if (failed) return "regressed";
  return share > COVERING_SHARE ? "covered" : review;
}

/** Every change of a pattern's status. Applied twice, it gives what it gave once. */
export function transition(before: Standing, facts: Facts, now: Date): Standing {
  const { snoozedUntil, snoozedToCount } = before;
  const wakes =
    before.review === "snoozed" &&
    ((snoozedUntil !== null && snoozedUntil <= now) || (snoozedToCount ?? Infinity) <= facts.count);
  const review = wakes ? "open" : before.review;
  const status = statusOf(review, facts);
  return {
    review,
    snoozedUntil: wakes ? null : snoozedUntil,
    snoozedToCount: wakes ? null : snoozedToCount,
    status,
    layer: facts.reviewed ? before.layer : facts.afterRelease ? 2 : 1,
    regressedAt: facts.failedAt,
    // So that the next regression is announced again.
    announced: before.announced === "regressed" && status !== "regressed" ? "new" : before.announced,
  };
}
