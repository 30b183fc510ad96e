import { canonicalJson } from "../../calls/json.ts";
import { perObject } from "../../memo.ts";
import type { Rule, RuleBody } from "../../runtime/rule.ts";
import { eachSource, isCued } from "../../runtime/sources.ts";
import { tryMistake } from "../backtest.ts";
import { areRivals } from "../claims.ts";
import type { ToolEvidence } from "../evidence.ts";
import { type Case, casesOf } from "../learn/lessons.ts";
import { placeOf } from "../learn/working-calls.ts";
import { digestOf, recent } from "../recent.ts";
import { exposedTo } from "./changed-calls.ts";
import { type Rig, rigFor } from "./rig.ts";
import type { Result } from "./verdict.ts";
import { indexByWord } from "./word-index.ts";

/** A rule's part in what became of one mistake. */
export interface Part extends Result {
  /** It deals with the mistake alone, or the other rules that acted do not without it. */
  needed: boolean;
  /** How many other rules acted. */
  partners: number;
  /** It took rules that are not approved. */
  pending: boolean;
}

/** One rule, tried on the mistakes beside the approved rules. */
export interface Replay {
  rule: Rule;
  rig: Rig;
  /** The mistakes on which it acted. */
  results: Part[];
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

export const meetsMistakes = (rule: RuleBody, evidence: ToolEvidence): boolean =>
  evidence.mistakes.length > 0 && lookupOf(evidence)(rule).length > 0;

/** A sheet of foreseen rules has thousands of sources, and every rig would file them all. */
const narrowerFor = perObject((evidence: ToolEvidence) =>
  perObject((rule: Rule): Rule[] => {
    const sources = eachSource(rule);
    return sources.length > 1 ? sources.filter((single) => meetsMistakes(single, evidence)) : sources;
  }),
);

const identified = (rule: RuleBody, id: string): Rule => ({ ...rule, id, revision: 0 });

/**
 * Some mistakes need two rules: `--status Done`. Where the rule is not enough alone, it is tried again with
 * the other lessons of that mistake's own fix, and is credited if it takes part in the cure.
 */
export function replay(body: RuleBody, evidence: ToolEvidence, approved: Rule[]): Replay {
  const rule = identified(body, "(assessed)");
  const exposed =
    body.type === "hint"
      ? casesOf(evidence).filter(({ mistake }) => isCued(body, mistake.error))
      : lookupOf(evidence)(body);
  // Most of a large set of rules meet no call, and for those the others need not be made ready.
  if (exposed.length === 0 && exposedTo(body, evidence).length === 0)
    return { rule, rig: rigFor([rule], evidence), results: [] };
  // The rule takes the place of its earlier revision, and of whatever it is tied with.
  const beside = approved
    .flatMap(narrowerFor(evidence))
    .filter((other) => !other.observe && !(other.command === body.command && areRivals(other, body)));
  const rig = rigFor([rule, ...beside], evidence);
  const [rigs, joints] = [new Map<string, Rig>(), new Map<string, Rig>()];
  const acted = ({ rehearsal }: Result): boolean => rehearsal.fired.includes(rule.id);
  const rigOf = (rules: Rule[]): Rig => {
    const key = canonicalJson(rules);
    const made = rigs.get(key) ?? rigFor(rules, evidence);
    rigs.set(key, made);
    return made;
  };
  const partIn = (result: Result, helpers: Rule[]): Part[] => {
    if (!acted(result)) return [];
    const { of, rehearsal, fate } = result;
    const others = [...beside, ...helpers].filter(({ id }) => rehearsal.fired.includes(id));
    // Another rule that fires on the same call may be what removes the mistake.
    const rest = others.length > 0 ? tryMistake(rigOf(others), of, evidence) : null;
    // Where either would do alone, as two mappings in one list would, neither takes the other's credit.
    const suffices = rest && rest.fate !== "left" && tryMistake(rigOf([rule]), of, evidence).fate !== "left";
    const without = suffices ? null : rest;
    const needed = fate !== "left" && (without?.fate ?? "left") === "left";
    const direct = result.direct && !without?.direct;
    // The fix shows that the call needed this rule too, though the error was about something else.
    const taught = of.lessons.some((lesson) => areRivals(lesson, body));
    // A default fires on every call in its scope, so that its firing alone shows nothing.
    const concerned =
      body.type === "default" ? needed && of.mistake.kind !== "other" : needed || direct || fate === "left";
    const pending = !suffices && others.some((other) => helpers.includes(other));
    return taught || concerned ? [{ ...result, direct, needed, partners: others.length, pending }] : [];
  };
  const lessons = recent<boolean>(1000);
  const isUnmet = (lesson: RuleBody): boolean =>
    lessons(digestOf(lesson), () => ![body, ...beside].some((other) => areRivals(lesson, other)));
  const attempt = (of: Case): Part[] => {
    const alone = tryMistake(rig, of, evidence);
    // A first step towards the fix differs from it, and yet does not contradict it.
    if (acted(alone) && alone.fate !== "left" && alone.agreement !== "contradicts") return partIn(alone, []);
    const helpers = of.lessons.filter(isUnmet).map((helper, at) => identified(helper, `(helper ${at})`));
    // `forgive` would tidy up after any lesson, however wrong, and be shown with its result.
    if (helpers.length === 0 || ["hint", "reject", "forgive"].includes(body.type)) return partIn(alone, []);
    const key = canonicalJson(helpers);
    const joint = joints.get(key) ?? rigFor([rule, ...beside, ...helpers], evidence);
    joints.set(key, joint);
    const together = tryMistake(joint, of, evidence);
    if (!acted(together)) return partIn(alone, []);
    // The rule is not blamed for what another lesson gets wrong.
    const misled =
      together.agreement === "contradicts" &&
      // Where the command is unknown, they cannot act without this rule.
      ((body.type === "alias" && body.of === "command" && acted(alone)) ||
        tryMistake(rigOf(helpers), of, evidence).agreement === "contradicts");
    const agreement = !misled ? together.agreement : acted(alone) ? alone.agreement : "silent";
    return partIn({ ...together, agreement, direct: acted(alone) && alone.direct }, helpers);
  };
  const results = exposed.flatMap(attempt);
  // Where a call holds a mistake that is the rule's own, its other mistakes are other rules' business.
  const own = new Set(results.filter(({ direct }) => direct).map(({ of }) => of.mistake.call));
  return { rule, rig, results: results.filter(({ of, direct }) => direct || !own.has(of.mistake.call)) };
}
