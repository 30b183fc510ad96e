import type { Db } from "../../db/db.ts";
import { insertRows } from "../../db/sql.ts";
import type { Hit as StoredHit } from "../../generated/prisma/client.ts";
import type { Layer, Outcome, Step } from "../../runtime/decision.ts";

export type Effect = "absorbed" | "rewritten" | "rejected" | "hinted" | "retried" | "trimmed" | "observed";

/** What one rule did to one call. */
export interface Act {
  ruleId: string | null;
  layer: Layer;
  effect: Effect;
  decisive: boolean;
}

export type Hit = Act & Omit<StoredHit, keyof Act | "id" | "time"> & { time: number | null };

/** What a decision's steps came to, once for each rule. `effects` are those of the rules that act after a call and are no hints. */
export function actsOf(outcome: Outcome, steps: Step[], effects: Map<string, Effect>): Act[] {
  const effectOf = ({ rule, layer, observed }: Step): Effect | null => {
    if (observed) return rule === null ? null : "observed";
    if (outcome === "reject" && layer === "validate") return "rejected";
    if (rule === null) return null;
    if (layer === "execute") return effects.get(rule) ?? "hinted";
    if (outcome !== "reject") return "rewritten";
    // A hook that cannot rewrite refuses instead. Other rewrites of a refused call never ran.
    return steps.some((step) => step.layer === "validate" && !step.observed) ? null : "rejected";
  };
  const acts = new Map<string | null, Act>();
  for (const step of steps) {
    const effect = effectOf(step);
    if (effect) acts.set(step.rule, { ruleId: step.rule, layer: step.layer, effect, decisive: false });
  }
  const all = [...acts.values()];
  if (outcome !== "pass" && all.every(({ effect }) => effect === "observed")) {
    const unnamed =
      outcome === "reject" ? (["validate", "rejected"] as const) : (["parse", "rewritten"] as const);
    all.push({ ruleId: null, layer: unnamed[0], effect: unnamed[1], decisive: false });
  }
  const last = all.findLast(({ effect }) => effect !== "observed");
  return all.map((act) => ({ ...act, decisive: act === last }));
}

export async function saveHits(db: Db, hits: Hit[]): Promise<void> {
  if (hits.length === 0) return;
  await db.run(
    insertRows("hits", hits, {
      call_id: ["int", (hit) => hit.callId],
      decision_id: ["text", (hit) => hit.decisionId],
      rule_id: ["text", (hit) => hit.ruleId],
      tool_id: ["text", (hit) => hit.toolId],
      layer: ["text", (hit) => hit.layer],
      effect: ["text", (hit) => hit.effect],
      decisive: ["bool", (hit) => hit.decisive],
      worked: ["bool", (hit) => hit.worked],
      suspect: ["bool", (hit) => hit.suspect],
      tokens: ["float8", (hit) => hit.tokens],
      release: ["int", (hit) => hit.release],
      time: ["timestamptz", (hit) => hit.time],
      project: ["text", (hit) => hit.project],
      model: ["text", (hit) => hit.model],
    }),
  );
}

const LATE_EFFECTS: Record<string, Effect> = { retry: "retried", trim: "trimmed" };

/** Every rule that was ever released: its tool, and for a retry or a trim its effect. */
export async function releasedRules(
  db: Db,
): Promise<{ tools: Map<string, string>; effects: Map<string, Effect> }> {
  const rules = await db.prisma.rule.findMany({
    where: { revisions: { some: { releases: { some: {} } } } },
    select: { id: true, toolId: true, type: true },
  });
  return {
    tools: new Map(rules.map(({ id, toolId }) => [id, toolId])),
    effects: new Map(rules.flatMap(({ id, type }) => (LATE_EFFECTS[type] ? [[id, LATE_EFFECTS[type]]] : []))),
  };
}
