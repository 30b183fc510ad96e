import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import { describeRule } from "@/lib/rules/describe.ts";
import type { RuleState } from "@/lib/services/rules/state.ts";
import { Badge, StatusBadge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { EditView } from "./edit-view.tsx";
import { Judgement } from "./judgement.tsx";
import { RuleSentence } from "./rule-sentence.tsx";
import { TYPE_WORDS } from "./words.ts";

type Standing = Pick<RuleView, "recommended" | "origin" | "foreseen"> & RuleState;

export function RuleStatus({
  rule: { status, recommended, origin, edit, foreseen },
}: {
  rule: Standing;
}): ReactNode {
  return (
    <>
      {status === "proposed" && foreseen ? (
        <Badge tone="accent" title="Proposed from the contract. It waits on its tool's Foreseen tab">
          Foreseen
        </Badge>
      ) : status === "proposed" && recommended ? (
        <Badge tone="good" title="It changes no working call, loses nothing, and rests on enough fixes">
          <Sparkles /> Recommended
        </Badge>
      ) : (
        <StatusBadge status={status} />
      )}
      {edit && <Badge tone={edit.status === "proposed" ? "accent" : "neutral"}>Edit {edit.status}</Badge>}
      {origin === "model" && <Badge tone="warn">Model-suggested</Badge>}
    </>
  );
}

interface RuleCardProps {
  rule: RuleView;
  /** Beside its status: a checkbox, or buttons. */
  control?: ReactNode;
}

export function RuleCard({ rule, control }: RuleCardProps): ReactNode {
  return (
    <article aria-label={plainText(describeRule(rule.body))} className="min-w-0 rounded-lg border bg-panel">
      <div className="flex flex-col gap-1.5 rounded-t-lg border-b bg-canvas px-4 py-2.5">
        <div className="flex min-h-6 flex-wrap items-center gap-2">
          <Link
            href={`/rules/${rule.id}`}
            className="font-medium text-muted text-xs hover:text-ink hover:underline"
          >
            {TYPE_WORDS[rule.body.type].label} rule
          </Link>
          <RuleStatus rule={rule} />
          <span className="ml-auto flex flex-wrap items-center gap-1.5">{control}</span>
        </div>
        <RuleSentence body={rule.body} />
      </div>
      <div className="p-4">
        {rule.edit?.status === "proposed" ? <EditView rule={rule} /> : <Judgement {...rule} />}
      </div>
    </article>
  );
}

export function NoRule(): ReactNode {
  return (
    <div className="rounded-lg border border-line-strong border-dashed px-4 py-3">
      <p className="font-medium">No rule is proposed</p>
      <p className="mt-0.5 text-muted">Write one, or keep the pattern open for more evidence.</p>
    </div>
  );
}
