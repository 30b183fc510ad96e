import type { RuleBody } from "../../runtime/rule.ts";
import { templateTerms } from "../claims.ts";
import { ownerAbove } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";
import { joinPath } from "../paths.ts";

/** The flags that no longer stand in a call once the rule has acted. */
function flagsRemoved(rule: RuleBody): string[] {
  if (rule.type === "alias") return rule.of === "param" ? [rule.from] : [];
  if (rule.type === "ignore") return [rule.param];
  if (rule.type !== "reshape") return [];
  const [source, target] = [templateTerms(rule.from, rule.command), templateTerms(rule.to, rule.command)];
  return source.terms
    .map(({ name }) => name)
    .filter((name) => !target.terms.some((term) => term.name === name));
}

/** A global flag in the wrong place is still that flag: renaming or dropping it loses what it asked for. */
export function misplacedFlagRisks(rule: RuleBody, facts: Facts): string[] {
  return flagsRemoved(rule).flatMap((flag) => {
    const owner = [rule.command ?? "", ...facts.commands(rule.command)]
      .map((command) => ownerAbove(facts.contract, command, flag))
      .find((path) => path !== undefined);
    return owner === undefined
      ? []
      : [
          `${flag} is a real flag of ${joinPath(rule.tool, owner)}, which the caller may only have misplaced.`,
        ];
  });
}
