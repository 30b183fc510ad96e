import { z } from "zod";
import type { Db } from "../../db/db.ts";
import type { Pattern } from "../../generated/prisma/client.ts";
import type { Audit } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { markReviewed, settlePatterns } from "./lifecycle.ts";
import { unchangedPatterns } from "./stale.ts";
import { seenPatternsSchema } from "./state.ts";
import { toolIdsOf } from "./stored.ts";

const reviewSchema = z.object({
  review: z.enum(["new", "open", "snoozed", "dismissed"]),
  until: z.iso.datetime({ offset: true }).optional(),
  count: z.int().min(1).max(1_000_000).optional(),
  reason: z.string().trim().max(2000).optional(),
});

async function saveReview(
  db: Db,
  audit: Audit,
  patterns: Pattern[],
  { review, until, count, reason }: z.output<typeof reviewSchema>,
): Promise<void> {
  const snooze = review === "snoozed" ? { until, count } : {};
  const wakesAt = (pattern: Pattern): number | null => (snooze.count ? pattern.count + snooze.count : null);
  for (const snoozedToCount of new Set(patterns.map(wakesAt))) {
    const ids = patterns.filter((pattern) => wakesAt(pattern) === snoozedToCount).map(({ id }) => id);
    const dismissReason = review === "dismissed" ? reason : null;
    await db.prisma.pattern.updateMany({
      where: { id: { in: ids } },
      data: { review, snoozedUntil: snooze.until ?? null, snoozedToCount, dismissReason },
    });
  }
  await markReviewed(
    db,
    patterns.map(({ id }) => id),
  );
  await settlePatterns(db, toolIdsOf(patterns));
  for (const { id, review: from } of patterns)
    audit("pattern.review", id, { from, review, ...snooze, reason });
}

/** A decision on a pattern's rule is a look at the pattern, and never takes back its dismissal or snooze. */
export async function keepOpen(db: Db, audit: Audit, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const patterns = await db.prisma.pattern.findMany({
    where: { id: { in: ids }, review: { in: ["new", "open"] } },
  });
  await saveReview(db, audit, patterns, { review: "open" });
}

/** The first review freezes a pattern's layer and keeps it listed. That ends only with all that people did to it. */
export async function forgetReviews(db: Db, ids: string[]): Promise<void> {
  const merged = await db.prisma.pattern.findMany({ where: { mergedIntoId: { in: ids } } });
  await db.prisma.pattern.updateMany({
    where: {
      id: { in: ids.filter((id) => !merged.some(({ mergedIntoId }) => mergedIntoId === id)) },
      review: "new",
      written: false,
      assignee: null,
      categoryOverride: null,
      mergedIntoId: null,
      comments: { none: {} },
      rules: { none: { rule: { status: { not: "proposed" } } } },
    },
    data: { reviewedAt: null },
  });
}

export const reviewPatterns = verb({
  summary:
    "Open, snooze (until a time, or `count` more mistakes) or dismiss patterns; `new` undoes a first review",
  needs: "triage",
  input: reviewSchema
    .extend({ ids: idsSchema, seen: seenPatternsSchema, ...changeInput })
    .refine(
      ({ review, until, count }) => review !== "snoozed" || until || count,
      "A snooze needs a time or a count",
    )
    .refine(({ review, reason }) => review !== "dismissed" || reason, "A dismissal needs a reason"),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, seen, change, ...review }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await unchangedPatterns(db, ids, seen, "review");
      await watch({ patterns: ids });
      await saveReview(db, audit, patterns, review);
      return { ids };
    }),
});
