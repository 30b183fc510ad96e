import { compareText } from "../calls/json.ts";
import type { Contract } from "../runtime/contract.ts";
import type { Rule } from "../runtime/rule.ts";
import { describeIssues, ruleBodySchema } from "../runtime/schema.ts";
import { goneTarget, realName, repeatsSafely } from "./check-contract.ts";
import { type Claim, canMeet, claimsOf, factCount, scopesNest, termKey } from "./claims.ts";
import { summarizeRule } from "./describe.ts";
import type { Problem } from "./evidence.ts";
import { groupBy, sortedSet } from "./memo.ts";
import { joinPath } from "./paths.ts";

interface Held {
  rule: Rule;
  claim: Claim;
}

type Holders = Map<string, Held[]>;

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

function conflicts(holders: Holders): Problem[] {
  return [...holders.values()].flatMap((held) =>
    held.flatMap((a, at) =>
      held
        .slice(at + 1)
        .filter((b) => areTied(a, b))
        .map((b) =>
          problem(
            "conflict",
            [a.rule, b.rule],
            `${quoted(a.rule)} and ${quoted(b.rule)} act differently on the same thing, and neither is more specific.`,
          ),
        ),
    ),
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

function cycles(holders: Holders): Problem[] {
  return [...holders.values()].flat().flatMap((held) => {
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
  return gone
    ? found("stale", `The contract of ${rule.tool} does not have ${gone}, which ${quoted(rule)} relies on.`)
    : [];
}

function malformed(rule: Rule): Problem[] {
  const { id: _id, revision: _revision, ...body } = rule;
  const read = ruleBodySchema.safeParse(body);
  return read.success
    ? []
    : [problem("invalid", [rule], `The rule is malformed: ${describeIssues(read.error)}.`)];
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
  const invalid = ordered.flatMap(malformed);
  const sound = ordered.filter(({ id }) => !invalid.some((found) => found.rules.includes(id)));
  const problems = [...groupBy(sound, ({ tool }) => tool)].flatMap(([tool, own]) => {
    const held = own.flatMap((rule) =>
      rule.observe ? [] : claimsOf(rule).map((claim) => ({ rule, claim })),
    );
    const holders = groupBy(held, ({ claim }) => termKey(claim));
    const contract = contractOf(tool);
    return [
      ...conflicts(holders),
      ...cycles(holders),
      ...own.flatMap((rule) => againstContract(rule, contract, holders, standing)),
    ];
  });
  const distinct = groupBy([...invalid, ...problems], ({ kind, rules: ids }) => `${kind} ${ids}`);
  return [...distinct.values()].flatMap((same) => same.slice(0, 1));
}
