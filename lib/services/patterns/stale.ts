import type { Db } from "../../db/db.ts";
import type { Pattern } from "../../generated/prisma/client.ts";
import { lastActor, staleError } from "../stale.ts";
import { type Aspect, patternDifference, patternStateOf, type SeenPattern } from "./state.ts";
import { requirePatterns } from "./stored.ts";

/** A snooze that ends is nobody's decision. */
const hasWoken = ({ snoozedUntil, snoozedToCount }: SeenPattern, { review, count }: Pattern): boolean =>
  review === "open" &&
  (Date.parse(snoozedUntil ?? "") <= Date.now() || (snoozedToCount ?? Number.POSITIVE_INFINITY) <= count);

/** The patterns, unless somebody else has changed this aspect of one since it was seen. */
export async function unchangedPatterns(
  db: Db,
  ids: string[],
  seen: Record<string, SeenPattern>,
  aspect: Aspect,
): Promise<Pattern[]> {
  const patterns = await requirePatterns(db, ids);
  const [first, ...others] = patterns.flatMap((pattern) => {
    const was = seen[pattern.id];
    if (!was || (aspect === "review" && hasWoken(was, pattern))) return [];
    const difference = patternDifference(was, patternStateOf(pattern), [aspect]);
    return difference ? { ...pattern, difference } : [];
  });
  if (!first) return patterns;
  const more = others.length > 0 ? `. Of the other patterns, ${others.length} changed too` : "";
  throw staleError(
    await lastActor(db, first.id),
    `the pattern ${first.token ?? first.id}`,
    first.difference + more,
  );
}
