import { isStrict, type Rule } from "../../runtime/rule.ts";
import { tryMistake } from "../backtest.ts";
import { areRivals } from "../claims.ts";
import type { ToolEvidence } from "../evidence.ts";
import type { Case } from "../learn/lessons.ts";
import type { Replay } from "./replay.ts";
import { rigFor } from "./rig.ts";

const WORTH = { left: 0, answered: 1, absorbed: 2 };

/** The mistakes that the approved rules deal with as well without a new rule, though it would act before them. */
export function spareCases(
  { rule, rig, results }: Replay,
  evidence: ToolEvidence,
  approved: Rule[],
): Set<Case> {
  const helped = results.filter(({ fate }) => fate !== "left");
  if (helped.length === 0 || approved.length === 0) return new Set();
  // Strictness settles no mistake, and a rule with conditions may serve other machines than this one.
  const sure = approved.filter((other) => !other.observe && !other.when && !isStrict(other));
  const ids = new Set(sure.map(({ id }) => id));
  const replaced = sure.filter((other) => other.command === rule.command && areRivals(other, rule));
  const without = rigFor([...rig.rules.filter(({ id }) => ids.has(id)), ...replaced], evidence);
  return new Set(
    helped
      .filter(({ of, fate }) => WORTH[tryMistake(without, of, evidence).fate] >= WORTH[fate])
      .map(({ of }) => of),
  );
}
