import { Check, CircleMinus, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import type { Problem } from "@/lib/rules/evidence.ts";
import type { Contract } from "@/lib/runtime/contract.ts";
import { enforcementCaveat, whyNotEnforced } from "@/lib/runtime/enforcement.ts";
import type { Adapter } from "@/lib/runtime/record.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { WHOLE_SHELL } from "@/lib/runtime/rule.ts";
import { Badge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Notice } from "../ui/notice.tsx";
import { BacktestView } from "./backtest.tsx";
import { TrimmingView } from "./trimming.tsx";
import { ADAPTER_LABELS } from "./words.ts";

const PROBLEM_TITLES: Record<Problem["kind"], string> = {
  conflict: "Conflict",
  cycle: "Cycle",
  shadow: "Hides a real name",
  stale: "Stale",
  invalid: "Invalid",
  contradicted: "Contradicted by the logs",
};

/** `known` are the rules that need no link, or have no page yet. */
export function Problems({ problems, known = [] }: { problems: Problem[]; known?: string[] }): ReactNode {
  return problems.map(({ kind, reason, rules }) => (
    <Notice key={`${reason}${rules}`} tone={kind === "stale" || kind === "contradicted" ? "warn" : "bad"}>
      <span className="font-semibold">{PROBLEM_TITLES[kind]}.</span> {reason}
      {rules
        .filter((id) => !known.includes(id))
        .map((id) => (
          <Link key={id} href={`/rules/${id}`} className="ml-2 font-mono text-xs underline">
            {id}
          </Link>
        ))}
    </Notice>
  ));
}

function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-x-3 gap-y-1 @max-md:flex-col">
      <dt className="w-20 shrink-0 text-muted text-xs leading-5">{label}</dt>
      <dd className="min-w-0 flex-1">{children}</dd>
    </div>
  );
}

function Sentences({
  label,
  icon,
  sentences,
}: {
  label: string;
  icon: ReactNode;
  sentences: string[];
}): ReactNode {
  if (sentences.length === 0) return null;
  return (
    <Row label={label}>
      <ul className="flex flex-col gap-1">
        {[...new Set(sentences)].map((sentence) => (
          <li key={sentence} className="wrap-anywhere flex gap-1.5 [&_svg]:mt-0.5">
            {icon} {plainText(sentence)}
          </li>
        ))}
      </ul>
    </Row>
  );
}

function Enforcement({ rule, form }: { rule: RuleBody; form: Contract["form"] }): ReactNode {
  const adapters = (Object.keys(ADAPTER_LABELS) as Adapter[]).map((adapter) => ({
    label: ADAPTER_LABELS[adapter],
    barrier: whyNotEnforced(rule, form, adapter),
    caveat: enforcementCaveat(rule, form, adapter),
  }));
  const nowhere = adapters.every(({ barrier }) => barrier);
  return (
    <Row label="Enforced by">
      <ul className="flex flex-wrap gap-1">
        {adapters.map(({ label, barrier }) => (
          <li key={label} className="flex">
            <Badge tone={barrier ? "neutral" : "good"} title={barrier ?? undefined}>
              {barrier ? <Minus /> : <Check />}
              <span className={barrier ? "font-normal line-through" : undefined}>{label}</span>
              {barrier && <span className="sr-only">cannot. {barrier}</span>}
            </Badge>
          </li>
        ))}
      </ul>
      <p className="mt-1 text-muted text-xs empty:hidden">
        {nowhere ? adapters[0]?.barrier : adapters.flatMap(({ caveat }) => caveat ?? []).join(" ")}
      </p>
    </Row>
  );
}

type JudgementProps = Pick<RuleView, "id" | "body" | "form" | "assessment" | "problems">;

/** All that an architect needs in order to decide on one rule. */
export function Judgement({ id, body, form, assessment, problems }: JudgementProps): ReactNode {
  const risks = [...new Set(assessment?.risks)].filter(
    (risk) => !problems.some(({ reason }) => reason === risk),
  );
  return (
    <div className="@container flex flex-col gap-3">
      <Problems problems={problems} known={[id]} />
      {risks.length > 0 && (
        <Notice tone="warn">
          <ul aria-label="Risks" className="flex flex-col gap-1 [font-variant-ligatures:none]">
            {risks.map((risk) => (
              <li key={risk}>{plainText(risk)}</li>
            ))}
          </ul>
        </Notice>
      )}
      {body.type === "trim" ? (
        <TrimmingView trimming={assessment?.trimming} />
      ) : body.tool === WHOLE_SHELL && !assessment?.backtest.mistakes ? (
        <Notice>
          A hint for every shell line has no backtest of its own, since mistakes are filed under their
          programs. The Packs tab of Rules counts those that a pack's hints would have answered.
        </Notice>
      ) : assessment ? (
        <BacktestView backtest={assessment.backtest} />
      ) : (
        <Notice>This revision has not been backtested yet.</Notice>
      )}
      <dl className="flex flex-col gap-2">
        {assessment && (
          <>
            <Sentences
              label="Grounds"
              icon={<Check className="text-good" />}
              sentences={assessment.grounds}
            />
            <Sentences
              label="Discards"
              icon={<CircleMinus className="text-warn" />}
              sentences={assessment.discards}
            />
            {assessment.discards.length === 0 && <Row label="Discards">Nothing that the caller gave.</Row>}
          </>
        )}
        <Enforcement rule={body} form={form} />
      </dl>
    </div>
  );
}
