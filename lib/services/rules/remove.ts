import type { Db } from "../../db/db.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import type { Audit } from "../change.ts";
import { markToolsStale } from "../tools/directory.ts";
import { putStates } from "./put-states.ts";
import { afterMove } from "./state.ts";
import { loadRules } from "./stored.ts";

/** Deletes rules, but only retires those that a release holds. Gives how many it retired. */
export async function removeRules(db: Db, audit: Audit, where: Prisma.RuleWhereInput): Promise<number> {
  const unreleased = await loadRules(db, { AND: where, revisions: { every: { releases: { none: {} } } } });
  const ids = unreleased.map(({ id }) => id);
  await db.prisma.rule.deleteMany({ where: { id: { in: ids } } });
  await db.prisma.ruleCoverage.deleteMany({ where: { ruleId: { in: ids } } });
  await db.prisma.hit.deleteMany({ where: { ruleId: { in: ids } } });
  await markToolsStale(
    db,
    unreleased.map(({ toolId }) => toolId),
  );

  const held = await loadRules(db, { AND: where, status: { not: "retired" } });
  await putStates(
    db,
    held.map((rule) => ({ rule, to: afterMove("retire", rule) })),
  );
  for (const { id, revision } of held) audit("rule.retire", id, { revision });
  return held.length;
}
