import type { Db } from "../../db/db.ts";
import { summarizeRule } from "../../rules/describe.ts";
import { lastActor } from "../stale.ts";
import { afterMove, asEdited, describeState, type Move, type RuleState, sameState } from "./state.ts";
import type { StoredRule } from "./stored.ts";

/** How the rule differs from what somebody saw, and who made it so. */
export async function differenceFrom(db: Db, rule: StoredRule, seen: RuleState): Promise<string> {
  const read = rule.revisions.find(({ revision }) => revision === asEdited(seen).revision);
  const latest = asEdited(rule);
  const revised = read && read.revision !== latest.revision;
  const who = revised && latest.revision > read.revision ? latest.author : await lastActor(db, rule.id);
  const [was, now] = [read, latest].map((each) => (revised && each ? ` (${summarizeRule(each.body)})` : ""));
  return `${who} has changed it since you saw it: it was ${describeState(seen)}${was}, and is now ${describeState(rule)}${now}.`;
}

/** Why the move is stale, if it is. Finding the very decision made already is no conflict. */
export async function staleness(
  db: Db,
  move: Move,
  rule: StoredRule,
  seen: RuleState | undefined,
): Promise<string | undefined> {
  const agrees = !seen || sameState(rule, seen) || sameState(rule, afterMove(move, seen));
  return agrees ? undefined : differenceFrom(db, rule, seen);
}
