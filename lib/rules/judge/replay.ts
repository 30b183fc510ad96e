import { canonicalJson } from "../../calls/json.ts";
import type { Rule, RuleBody } from "../../runtime/rule.ts";
import { tryMistake } from "../backtest.ts";
import { areRivals } from "../claims.ts";
import type { ToolEvidence } from "../evidence.ts";
import { type Case, casesOf } from "../learn/lessons.ts";
import { perObject } from "../memo.ts";
import { type Rig, rigFor } from "./trial.ts";
import type { Result } from "./verdict.ts";
import { indexByWord } from "./word-index.ts";
import { placeOf } from "./working-calls.ts";

/** One rule, tried on the mistakes beside the approved rules. */
export interface Replay {
  rule: Rule;
  rig: Rig;
  /** The mistakes on which it acted. */
  results: Result[];
}

// A mistake is also found by the words of its lessons, since a rule may act only after another has.
const lookupOf = perObject((evidence: ToolEvidence) =>
  indexByWord(
    casesOf(evidence),
    ({ mistake }) => mistake.invocation,
    ({ mistake, lessons }) =>
      `${placeOf(mistake.invocation, evidence).names} ${lessons.length > 0 ? JSON.stringify(lessons) : ""}`,
  ),
);

const identified = (rule: RuleBody, id: string): Rule => ({ ...rule, id, revision: 0 });

/**
 * Some mistakes need two rules: `--status Done`. Where the rule is not enough alone, it is tried again with
 * the other lessons of that mistake's own fix, and is credited if it takes part in the cure.
 */
export function replay(body: RuleBody, evidence: ToolEvidence, approved: Rule[]): Replay {
  const rule = identified(body, "(assessed)");
  // The rule takes the place of its earlier revision, and of whatever it is tied with.
  const beside = approved.filter(
    (other) => !other.observe && !(other.command === body.command && areRivals(other, body)),
  );
  const rig = rigFor([rule, ...beside], evidence);
  const rigs = new Map<string, Rig>();
  const acted = ({ trial }: Result): boolean => trial.fired.includes(rule.id);
  const attempt = (of: Case): Result[] => {
    const alone = tryMistake(rig, of, evidence);
    if (acted(alone) && alone.fate !== "left") return [alone];
    const helpers = of.lessons.filter(
      (lesson) => !areRivals(lesson, body) && !beside.some((other) => areRivals(lesson, other)),
    );
    if (helpers.length === 0 || body.type === "hint" || body.type === "reject") return [alone].filter(acted);
    const key = canonicalJson(helpers);
    const joint =
      rigs.get(key) ??
      rigFor(
        [rule, ...beside, ...helpers.map((helper, at) => identified(helper, `(helper ${at})`))],
        evidence,
      );
    rigs.set(key, joint);
    const direct = acted(alone) && alone.direct;
    return [{ ...tryMistake(joint, of, evidence), direct }, alone].filter(acted).slice(0, 1);
  };
  const exposed =
    body.type === "hint"
      ? casesOf(evidence).filter(({ mistake }) => mistake.error.includes(body.contains))
      : lookupOf(evidence)(body);
  let without: Rig | undefined;
  // An approved rule that fires on the same call may be what removes the mistake.
  const isOthers = ({ of, trial }: Result): boolean => {
    if (!beside.some(({ id }) => trial.fired.includes(id))) return false;
    without ??= rigFor(beside, evidence);
    return tryMistake(without, of, evidence).direct;
  };
  const results = exposed
    .flatMap(attempt)
    .map((result) => (result.direct && isOthers(result) ? { ...result, direct: false } : result));
  // Where a call holds a mistake that is the rule's own, its other mistakes are other rules' business.
  const own = new Set(results.filter(({ direct }) => direct).map(({ of }) => of.mistake.call));
  return { rule, rig, results: results.filter(({ of, direct }) => direct || !own.has(of.mistake.call)) };
}
