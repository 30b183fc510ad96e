import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import type { Pattern } from "../../generated/prisma/client.ts";
import { lastActor } from "../undo/last-actor.ts";
import { type Aspect, patternDifference, patternStateOf, type SeenPattern } from "./state.ts";

/** A snooze that ends is nobody's decision. */
const hasWoken = ({ snoozedUntil, snoozedToCount }: SeenPattern, { review, count }: Pattern): boolean =>
  review === "open" &&
  (Date.parse(snoozedUntil ?? "") <= Date.now() || (snoozedToCount ?? Number.POSITIVE_INFINITY) <= count);

/** Refuses to change an aspect of a pattern that somebody else has changed since it was seen. */
export async function refuseStale(
  db: Db,
  patterns: Pattern[],
  seen: Record<string, SeenPattern>,
  aspect: Aspect,
): Promise<void> {
  for (const pattern of patterns) {
    const was = seen[pattern.id];
    if (!was || (aspect === "review" && hasWoken(was, pattern))) continue;
    const difference = patternDifference(was, patternStateOf(pattern), [aspect]);
    if (!difference) continue;
    const who = (await lastActor(db, pattern.id)) ?? "Sancho";
    const name = pattern.token ?? pattern.id;
    throw new SanchoError("conflict", `${who} has changed ${name} since you saw it: ${difference}.`);
  }
}
