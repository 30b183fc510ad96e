import type { Db } from "../../db/db.ts";
import { markReviewed, settlePatterns } from "../patterns/lifecycle.ts";
import { markToolsStale } from "../tools/directory.ts";
import type { StoredRule } from "./stored.ts";

/** What follows any decision on rules: their patterns change status now, and other proposals are weighed again soon. */
export async function afterDeciding(db: Db, rules: Pick<StoredRule, "id" | "toolId">[]): Promise<void> {
  const links = await db.prisma.rulePattern.findMany({
    where: { ruleId: { in: rules.map((rule) => rule.id) } },
  });
  await markReviewed(
    db,
    links.map((link) => link.patternId),
  );
  const toolIds = [...new Set(rules.map((rule) => rule.toolId))];
  await settlePatterns(db, toolIds);
  await markToolsStale(db, toolIds);
}
