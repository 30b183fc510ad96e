import { z } from "zod";
import type { Db } from "../../db/db.ts";
import type { Audit } from "../change.ts";
import { markReviewed } from "../patterns/lifecycle.ts";
import { keepOpen } from "../patterns/review.ts";
import { changeInput, type Watch } from "../undo/undoable.ts";
import { type Moved, putStates } from "./put-states.ts";
import { seenRulesSchema } from "./schemas.ts";
import { asEdited, type Move, sameState } from "./state.ts";

/** What every decision on rules may say. */
export const decisionInput = {
  ...changeInput,
  seen: seenRulesSchema,
  keepOpen: z
    .array(z.string())
    .max(5000)
    .default([])
    .describe("Patterns to take out of the inbox with it; dismissed and snoozed ones stay as they are"),
};

interface Decision {
  move: Move;
  moves: Moved[];
  keepOpen: string[];
  reason?: string;
}

/** Stores a decision, with its history. A rule that is already as asked is left out of both. */
export async function saveDecision(db: Db, audit: Audit, watch: Watch, decision: Decision): Promise<void> {
  const { move, reason } = decision;
  const moves = decision.moves.filter(({ rule, to }) => !sameState(rule, to));
  const ids = moves.map(({ rule }) => rule.id);
  const links = await db.prisma.rulePattern.findMany({ where: { ruleId: { in: ids } } });
  const linked = links.map((link) => link.patternId);
  await watch({ rules: ids, patterns: [...linked, ...decision.keepOpen] });
  for (const { rule } of moves)
    audit(`rule.${move}`, rule.id, {
      revision: (move === "retire" ? rule : asEdited(rule)).revision,
      reason,
    });
  await markReviewed(db, linked);
  await putStates(db, moves);
  await keepOpen(db, audit, decision.keepOpen);
}
