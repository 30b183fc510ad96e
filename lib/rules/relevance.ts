import type { RuleBody } from "../runtime/rule.ts";
import type { Assessment } from "./evidence.ts";

interface Linked {
  body: RuleBody;
  recommended: boolean;
  assessment: Pick<Assessment, "risks"> | null;
  patterns: { id: string; share: number }[];
}

const advises = ({ body }: Linked): number => Number(body.type === "reject" || body.type === "hint");

/**
 * The rules to offer for a pattern, the safest first. A call can hold several mistakes, which links a rule
 * to patterns that it is not about; it is left out of those that another rule answers better.
 */
export function rulesFor<Rule extends Linked>(pattern: string, rules: Rule[]): Rule[] {
  const shareOf = (rule: Rule): number => rule.patterns.find(({ id }) => id === pattern)?.share ?? -1;
  const linked = rules.filter((rule) => shareOf(rule) >= 0);
  const best = Math.max(...linked.map(shareOf));
  const incidental = (rule: Rule): boolean =>
    shareOf(rule) < best && rule.patterns.some(({ share }) => share > shareOf(rule));
  const risks = ({ assessment }: Rule): number => assessment?.risks.length ?? 0;
  return linked
    .filter((rule) => !incidental(rule))
    .sort(
      (a, b) =>
        Number(b.recommended) - Number(a.recommended) ||
        (a.recommended ? 0 : advises(b) - advises(a)) ||
        shareOf(b) - shareOf(a) ||
        risks(a) - risks(b),
    );
}
