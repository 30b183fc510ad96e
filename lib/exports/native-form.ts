import type { AliasRule, NormalizeRule, RuleBody } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";

export type NativeRule = AliasRule | NormalizeRule;

export interface Skipped {
  rule: RuleBody;
  reason: string;
}

const isFlag = (name: string): boolean => /^(--\w[\w-]*|-\w)$/.test(name);
export const parentOf = (path: string): string => path.split(" ").slice(0, -1).join(" ");

function obstacle(rule: NativeRule, others: RuleBody[]): string | null {
  if (rule.observe) return "A rule in observe mode must change no call.";
  if (rule.when) return "A parser cannot test the rule's conditions.";
  if (rule.type === "alias" && rule.unit) return "An alias in a parser cannot convert a value.";
  const real = rule.type === "alias" ? rule.to : rule.param;
  const names = rule.type === "alias" ? [rule.from, real] : [real];
  // The code looks this name up in the parser, which would not have it.
  const unreal = (other: RuleBody): boolean =>
    other.type === "alias" &&
    other.tool === rule.tool &&
    other.from === real &&
    other.command === rule.command;
  if (others.some(unreal)) return "It leads to a name that another rule replaces.";
  if (rule.type === "normalize" || rule.of === "param") {
    if (("path" in rule && rule.path) || names.some((name) => /^-.*\./.test(name)))
      return "A parser does not look inside a flag's JSON value.";
    return names.every(isFlag) ? null : "Only a flag can have an alias or a mapped value.";
  }
  if (rule.of === "tool") return "A parser cannot rename its own program.";
  return names.every((path) => /^[\w :.-]+$/.test(path)) && parentOf(rule.from) === parentOf(rule.to)
    ? null
    : "An alias cannot move a command to another parent.";
}

/** The rules that a command-line parser can take over, and why not the others. `servers` take JSON input. */
export function sortByNativeForm(
  rules: RuleBody[],
  servers: string[],
): { native: NativeRule[]; skipped: Skipped[] } {
  const native: NativeRule[] = [];
  const skipped: Skipped[] = [];
  const singles = rules.flatMap(eachSource);
  for (const whole of rules) {
    const reasons = eachSource(whole).flatMap((rule) => {
      const simple = rule.type === "alias" || rule.type === "normalize";
      const ofType = simple ? obstacle(rule, singles) : `Parsers have nothing like ${rule.type} rules.`;
      const reason = servers.includes(rule.tool) ? "The tool takes JSON input, not a command line." : ofType;
      if (simple && !reason) native.push(rule);
      return reason ?? [];
    });
    // A rule of several sources is one rule, and must stay in the bundle if any of them has to.
    if (reasons[0]) skipped.push({ rule: whole, reason: reasons[0] });
  }
  return { native, skipped };
}
