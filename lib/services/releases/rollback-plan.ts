import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import type { Moved } from "../rules/put-states.ts";
import { afterRollback, sameState, stateOf } from "../rules/state.ts";
import { loadRules } from "../rules/stored.ts";
import { nextReleaseNumber } from "./draft-bundle.ts";

export interface RollbackPlan {
  /** The number that it would take. */
  release: number;
  moves: Moved[];
  /** Names the plan as it is shown. */
  digest: string;
}

/** What rolling back to a release would do to the catalog's rules. */
export async function planRollback(db: Db, number: number): Promise<RollbackPlan> {
  const release = await nextReleaseNumber(db);
  const links = await db.prisma.releaseRule.findMany({
    where: { releaseNumber: { in: [number, release - 1] } },
  });
  const [wanted, held] = [number, release - 1].map(
    (each) =>
      new Map(links.flatMap((link) => (link.releaseNumber === each ? [[link.ruleId, link.revision]] : []))),
  );
  const differing = links.map(({ ruleId }) => ruleId).filter((id) => held?.get(id) !== wanted?.get(id));
  const moves = (await loadRules(db, { id: { in: differing } }))
    .map((rule) => ({ rule, to: afterRollback(rule, held?.get(rule.id), wanted?.get(rule.id)) }))
    .filter(({ rule, to }) => !sameState(rule, to));
  const states = Object.fromEntries(moves.map(({ rule, to }) => [rule.id, [stateOf(rule), to]]));
  return { release, moves, digest: digest(canonicalJson([number, release, states])) };
}
