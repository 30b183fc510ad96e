import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { type Audit, change } from "../change.ts";
import type { Context, Permission } from "../context.ts";
import { type PatternState, patternStateOf } from "../patterns/state.ts";
import { type RuleState, stateOf } from "../rules/state.ts";
import { loadRules, type StoredRule } from "../rules/stored.ts";

export const KEPT_DAYS = 7;

export const changeIdSchema = z.string().min(8).max(100);

export const changeInput = {
  change: changeIdSchema
    .optional()
    .describe(
      "A random name for this request. Sent again under it, it is not done twice; `/undo` takes it back",
    ),
};

export interface Step<State> {
  id: string;
  before: State;
  after: State;
}

export interface Steps {
  rules: Step<RuleState & Pick<StoredRule, "origin">>[];
  patterns: Step<PatternState>[];
  /** The patterns under which it was recorded. The inbox goes by that, even where no state changed. */
  noted: string[];
}

/** Names what is about to change. Call it once. */
export type Watch = (ids: { rules?: string[]; patterns?: string[] }) => Promise<void>;

async function readStates(db: Db, { rules = [], patterns = [] }: Parameters<Watch>[0]) {
  const storedRules = await loadRules(db, { id: { in: rules } });
  const storedPatterns = await db.prisma.pattern.findMany({ where: { id: { in: patterns } } });
  return {
    rules: new Map(storedRules.map((rule) => [rule.id, { ...stateOf(rule), origin: rule.origin }])),
    patterns: new Map(storedPatterns.map((pattern) => [pattern.id, patternStateOf(pattern)])),
  };
}

const stepsBetween = <State>(earlier: Map<string, State>, later: Map<string, State>): Step<State>[] =>
  [...earlier].flatMap(([id, before]) => {
    const after = later.get(id) ?? before;
    return canonicalJson(before) === canonicalJson(after) ? [] : [{ id, before, after }];
  });

/** A `change` that, if its sender named it, happens only once and can be undone. */
export function undoable<Result extends object>(
  context: Context,
  { change: id, needs }: { change?: string; needs: Permission },
  work: (db: Db, audit: Audit, watch: Watch) => Promise<Result>,
): Promise<Result> {
  return change(context, async (db, audit) => {
    if (!id) return work(db, audit, async () => {});
    const actorId = context.actor.id;
    const earlier = await db.prisma.change.findUnique({ where: { id } });
    if (earlier && earlier.actorId !== actorId)
      throw new SanchoError("invalid", "change: That name is taken; use a random one.");
    if (earlier) return earlier.result as Result;

    let watched: Parameters<Watch>[0] = {};
    let before: Awaited<ReturnType<typeof readStates>> = { rules: new Map(), patterns: new Map() };
    const noted: string[] = [];
    const result = await work(
      db,
      (action, subject, detail) => {
        if (action.startsWith("pattern.")) noted.push(subject);
        audit(action, subject, { ...detail, change: id });
      },
      async (ids) => {
        watched = ids;
        before = await readStates(db, ids);
      },
    );
    const after = await readStates(db, watched);
    const steps: Steps = {
      rules: stepsBetween(before.rules, after.rules),
      patterns: stepsBetween(before.patterns, after.patterns),
      noted,
    };
    const expired = new Date(Date.now() - KEPT_DAYS * 86_400_000);
    await db.prisma.change.deleteMany({ where: { createdAt: { lt: expired } } });
    await db.prisma.change.create({ data: { id, actorId, needs, result, steps: steps as object } });
    return result;
  });
}
