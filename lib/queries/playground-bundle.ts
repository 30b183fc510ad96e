import { sql } from "../db/sql.ts";
import type { Bundle } from "../runtime/bundle.ts";
import { draftBundle } from "../services/releases/draft-bundle.ts";
import { bundleOf } from "../services/releases/stored.ts";
import { pendingOf } from "../services/rules/state.ts";
import { asRule, loadApproved } from "../services/rules/stored.ts";
import { query } from "./query.ts";
import { loadRuleViews, RECOMMENDED } from "./rule-views.ts";

export interface PlaygroundBundle {
  bundle: Bundle;
  /** The releases to choose from, the latest first. */
  releases: number[];
  /** How many of its rules nobody has approved. */
  unapproved: number;
}

/** A release by its number. Otherwise the draft, with one more rule by its id, or with every `recommended` one. */
export const playgroundBundle = query(
  async (db, release: string | null, extra: string | null): Promise<PlaygroundBundle> => {
    const rows = await db.prisma.release.findMany({ select: { number: true }, orderBy: { number: "desc" } });
    const releases = rows.map(({ number }) => number);
    const number = releases.find((each) => String(each) === release);
    if (number)
      return {
        bundle: bundleOf(await db.prisma.release.findUniqueOrThrow({ where: { number } })),
        releases,
        unapproved: 0,
      };
    const where = release === "recommended" ? RECOMMENDED : sql`r.id = ${extra ?? ""}`;
    const added = (await loadRuleViews(db, where))
      .map((rule) => pendingOf(rule) ?? rule)
      .filter(({ status }) => status !== "approved")
      .map(asRule);
    const approved = (await loadApproved(db)).filter(({ id }) => !added.some((rule) => rule.id === id));
    return { bundle: await draftBundle(db, [...approved, ...added]), releases, unapproved: added.length };
  },
);
