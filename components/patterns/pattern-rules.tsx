import type { ReactNode } from "react";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import { stateOf } from "@/lib/services/rules/state.ts";
import type { Rights } from "../review/rights.ts";
import { DecideButtons } from "../rules/decide-buttons.tsx";
import { NoRule, RuleCard, RuleStatus } from "../rules/rule-card.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";

const isLive = ({ status }: RuleView): boolean => status === "proposed" || status === "approved";

export function PatternRules({ rules, may }: { rules: RuleView[]; may: Rights }): ReactNode {
  const live = rules.filter(isLive);
  const controls = (rule: RuleView): ReactNode => (
    <>
      {may.triage && (
        <ButtonLink size="sm" variant="ghost" href={`/rules/${rule.id}/edit`}>
          Edit
        </ButtonLink>
      )}
      {may.decide && <DecideButtons rules={[{ id: rule.id, ...stateOf(rule) }]} />}
    </>
  );
  return (
    <section aria-label="Rules" className="flex flex-col gap-3">
      {live.map((rule) => (
        <RuleCard key={rule.id} rule={rule} control={controls(rule)} />
      ))}
      {live.length === 0 && <NoRule />}
      {rules.map(
        (rule) =>
          !isLive(rule) && (
            <Link
              key={rule.id}
              href={`/rules/${rule.id}`}
              className="flex h-10 items-center gap-3 rounded-lg border bg-panel px-4 hover:bg-raised"
            >
              <span className="min-w-0 flex-1 truncate font-mono text-muted text-xs">
                {plainText(rule.summary)}
              </span>
              <RuleStatus rule={rule} />
            </Link>
          ),
      )}
    </section>
  );
}
