import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { decisionInput, saveDecision } from "./decided.ts";
import type { Moved } from "./put-states.ts";
import { idsSchema } from "./schemas.ts";
import { staleness } from "./stale.ts";
import { afterMove, type Move, type RuleState } from "./state.ts";
import { requireRules, type StoredRule } from "./stored.ts";

interface Withdrawal {
  summary: string;
  move: Move;
  done: string;
  /** Why this rule cannot make the move, if it cannot. */
  refusal?(rule: StoredRule): string | false;
  /** Where the move is not the usual one. */
  instead?(db: Db, rule: StoredRule): Promise<RuleState | null>;
}

function moveRules({ summary, move, done, refusal, instead }: Withdrawal) {
  return verb({
    summary,
    needs: "decide",
    input: z.object({ ids: idsSchema, reason: z.string().max(2000).optional(), ...decisionInput }),
    output: z.object({ ids: z.array(z.string()) }),
    run: (context, { ids, reason, seen, keepOpen, change }) =>
      undoable(context, { change, needs: "decide" }, async (db, audit, watch) => {
        const moves: Moved[] = [];
        for (const rule of await requireRules(db, ids)) {
          const stale = await staleness(db, move, rule, seen[rule.id]);
          const refused = stale ? `cannot be ${done}. ${stale}` : refusal?.(rule);
          if (refused) throw new SanchoError("conflict", `Rule ${rule.id} ${refused}`);
          moves.push({ rule, to: (await instead?.(db, rule)) ?? afterMove(move, rule) });
        }
        await saveDecision(db, audit, watch, { move, moves, keepOpen, reason });
        return { ids };
      }),
  });
}

export const declineRules = moveRules({
  summary: "Decline proposals; declining an edit leaves the approved revision in force",
  move: "decline",
  done: "declined",
  refusal: ({ status, edit }) => status === "approved" && !edit && "is approved; retire it instead.",
});

export const retireRules = moveRules({
  summary: "Leave approved rules out of later releases; an edit stays among their revisions",
  move: "retire",
  done: "retired",
  refusal: ({ status }) =>
    status !== "approved" && status !== "retired" && "is not approved; decline it instead.",
});

export const reopenRules = moveRules({
  summary: "Make rules, or their declined edits, proposals again",
  move: "reopen",
  done: "reopened",
  // Reopening an approved edit goes back to the revision that the current release holds.
  async instead(db, { id, status, revision, edit }) {
    if (status !== "approved" || edit) return null;
    const current = await db.prisma.release.findFirst({
      orderBy: { number: "desc" },
      select: { rules: { where: { ruleId: id, revision: { lt: revision } } } },
    });
    const held = current?.rules[0];
    return held ? { status, revision: held.revision, edit: { revision, status: "proposed" } } : null;
  },
});
