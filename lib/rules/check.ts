import { compareText } from "../calls/json.ts";
import { groupBy, perObject, sortedSet } from "../memo.ts";
import type { Contract } from "../runtime/contract.ts";
import type { Rule } from "../runtime/rule.ts";
import { describeIssues, ruleBodySchema } from "../runtime/schema.ts";
import { goneTarget, realName, repeatsSafely } from "./check-contract.ts";
import { whyIdle } from "./check-fires.ts";
import { type Claim, canMeet, claimsOf, factCount, scopesNest, termKey } from "./claims.ts";
import { summarizeRule } from "./describe.ts";
import type { Problem } from "./evidence.ts";
import { joinPath } from "./paths.ts";
import { digestOf, recent } from "./recent.ts";

interface Held {
  rule: Rule;
  claim: Claim;
}

type Holders = Pick<Map<string, Held[]>, "get">;

const MAX_CYCLE = 8;

const quoted = (rule: Rule): string => `"${summarizeRule(rule)}"`;
const problem = (kind: Problem["kind"], rules: Rule[], reason: string): Problem => ({
  kind,
  rules: sortedSet(rules.map(({ id }) => id)),
  reason,
});

function areTied(a: Held, b: Held): boolean {
  // A command's own path is its scope, however the rule spells that.
  const level = a.claim.of === "command" || (a.rule.command ?? "") === (b.rule.command ?? "");
  const differ = a.claim.effect !== b.claim.effect && !(a.claim.partial && b.claim.partial);
  // A refusal of a command is the fallback for the calls that no template fits.
  const fallback =
    a.claim.of === "command" &&
    (a.claim.partial || b.claim.partial) &&
    [a, b].some(({ rule }) => rule.type === "reject");
  const { when } = a.rule;
  return (
    a.rule !== b.rule &&
    level &&
    differ &&
    !fallback &&
    factCount(when) === factCount(b.rule.when) &&
    canMeet(when, b.rule.when)
  );
}

function conflicts(own: Held[], holders: Holders): Problem[] {
  return own.flatMap((mine) =>
    (holders.get(termKey(mine.claim)) ?? [])
      .filter((other) => areTied(mine, other))
      .map((other) => {
        const rules = [mine.rule, other.rule].sort((a, b) => compareText(a.id, b.id));
        const reason = `${rules.map(quoted).join(" and ")} act differently on the same thing, and neither is more specific.`;
        return problem("conflict", rules, reason);
      }),
  );
}

/** The shortest way by which what `start` writes is rewritten back into what it reads. */
function loopFrom(start: Held, holders: Holders): Rule[] | null {
  const seen = new Set<Held>();
  let trails = [[start]];
  for (let length = 0; length < MAX_CYCLE && trails.length > 0; length++) {
    const longer: Held[][] = [];
    for (const trail of trails) {
      for (const next of (trail.at(-1)?.claim.produces ?? []).flatMap(
        (term) => holders.get(termKey(term)) ?? [],
      )) {
        const mendsCase = next.claim.of === "value" && next.claim.effect.toLowerCase() === next.claim.value;
        const meets = trail.every(
          ({ rule }) =>
            canMeet(rule.when, next.rule.when) &&
            (next.claim.of === "command" || scopesNest(rule, next.rule)),
        );
        if (mendsCase || !meets || seen.has(next)) continue;
        if (next === start) return trail.map(({ rule }) => rule);
        seen.add(next);
        longer.push([...trail, next]);
      }
    }
    trails = longer;
  }
  return null;
}

function cycles(own: Held[], holders: Holders): Problem[] {
  return own.flatMap((held) => {
    const loop = loopFrom(held, holders);
    if (!loop) return [];
    const names = sortedSet(loop.map(quoted));
    const reason =
      names.length > 1 ? `${names.join(" and ")} undo each other` : `${names[0]} matches its own result`;
    return [problem("cycle", loop, `${reason}, so a call would never settle.`)];
  });
}

function againstContract(
  rule: Rule,
  contract: Contract | undefined,
  holders: Holders,
  standing?: ReadonlySet<string>,
): Problem[] {
  const found = (kind: Problem["kind"], reason: string): Problem[] => [problem(kind, [rule], reason)];
  if (rule.type === "retry" && !repeatsSafely(rule, contract)) {
    return found(
      "invalid",
      `${joinPath(rule.tool, rule.command)} is not marked safe to repeat, so no rule may run it again.`,
    );
  }
  if (!contract) return [];
  const real = realName(rule, contract);
  if (real) {
    const overtaken = standing ? standing.has(rule.id) : real.everywhere;
    return [
      ...(standing?.has(rule.id) ? [] : found("shadow", `${real.clause}, which ${quoted(rule)} would hide.`)),
      ...(overtaken ? found("stale", `${real.clause} now, so ${quoted(rule)} is not needed there.`) : []),
    ];
  }
  const gone = goneTarget(
    rule,
    contract,
    (term) => holders.get(termKey(term))?.some((held) => held.rule !== rule) ?? false,
  );
  if (gone)
    return found(
      "stale",
      `The contract of ${rule.tool} does not have ${gone}, which ${quoted(rule)} relies on.`,
    );
  const idle = whyIdle(rule, contract);
  return idle
    ? found(standing?.has(rule.id) ? "stale" : "invalid", `${quoted(rule)} can never act. ${idle}`)
    : [];
}

const parsed = recent<Problem[]>(5000);

const malformed = (rule: Rule): Problem[] =>
  parsed(digestOf(rule), () => {
    const { id: _id, revision: _revision, ...body } = rule;
    const read = ruleBodySchema.safeParse(body);
    return read.success
      ? []
      : [problem("invalid", [rule], `The rule is malformed: ${describeIssues(read.error)}.`)];
  });

const heldBy = perObject((rule: Rule): Held[] =>
  rule.observe ? [] : claimsOf(rule).map((claim) => ({ rule, claim })),
);

const distinct = (problems: Problem[]): Problem[] =>
  [...groupBy(problems, ({ kind, rules }) => `${kind} ${rules}`).values()].flatMap((same) =>
    same.slice(0, 1),
  );

/** Rules filed by what they claim, so that checking one more costs the same however many there are. */
export class Standing {
  readonly #rules = new Map<string, Rule>();
  readonly #holders = new Map<string, Held[]>();

  constructor(rules: Rule[]) {
    for (const rule of rules) this.add(rule);
  }

  /** It takes the place of its earlier revision. */
  add(rule: Rule): void {
    this.#rules.set(rule.id, rule);
    for (const held of heldBy(rule)) {
      const key = `${rule.tool}\n${termKey(held.claim)}`;
      if (!this.#holders.get(key)?.push(held)) this.#holders.set(key, [held]);
    }
  }

  has({ id, revision }: Rule): boolean {
    return this.#rules.get(id)?.revision === revision;
  }

  /** What would be wrong with the rule among these. See `checkRules` for `standing`. */
  problemsOf(rule: Rule, contract: Contract | undefined, standing?: ReadonlySet<string>): Problem[] {
    const invalid = malformed(rule);
    if (invalid.length > 0) return invalid;
    const own = heldBy(rule);
    const mine = groupBy(own, ({ claim }) => termKey(claim));
    const isOther = ({ rule: other }: Held): boolean =>
      other.id !== rule.id && this.#rules.get(other.id) === other;
    const holders: Holders = {
      get: (key) => [
        ...(this.#holders.get(`${rule.tool}\n${key}`)?.filter(isOther) ?? []),
        ...(mine.get(key) ?? []),
      ],
    };
    return distinct([
      ...conflicts(own, holders),
      ...cycles(own, holders),
      ...againstContract(rule, contract, holders, standing),
    ]);
  }
}

/**
 * Why these rules cannot stand together, or with their tools' contracts. `standing` holds the ids of rules
 * approved earlier: when a tool comes to take the source of one of those, the rule is stale, and no shadow.
 */
export function checkRules(
  rules: Rule[],
  contractOf: (tool: string) => Contract | undefined,
  standing?: ReadonlySet<string>,
): Problem[] {
  const ordered = rules.toSorted((a, b) => compareText(a.id, b.id));
  const all = new Standing(ordered.filter((rule) => malformed(rule).length === 0));
  return distinct(ordered.flatMap((rule) => all.problemsOf(rule, contractOf(rule.tool), standing)));
}
