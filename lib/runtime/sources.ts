import type { RuleBody } from "./rule.ts";

/** A rule with several sources is the same as one rule for each, all under its id. */
export function eachSource<R extends RuleBody>(rule: R): R[] {
  if (!("also" in rule) || !rule.also) return [rule];
  const { also, ...first } = rule;
  return [first, ...also.map((from) => ({ ...first, from }))] as unknown as R[];
}
