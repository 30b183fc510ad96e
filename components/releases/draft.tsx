import { CircleCheck, Package } from "lucide-react";
import type { ReactNode } from "react";
import type { z } from "zod";
import { plural } from "@/lib/plural.ts";
import type { Backtest } from "@/lib/rules/evidence.ts";
import { diffSize } from "@/lib/services/releases/diff.ts";
import type { getDraft } from "@/lib/services/releases/draft.ts";
import { blocks } from "@/lib/services/rules/problems.ts";
import { BacktestView } from "../rules/backtest.tsx";
import { Problems } from "../rules/judgement.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Panel } from "../ui/panel.tsx";
import { PublishButton } from "./publish.tsx";
import { describeDiff, RuleDiff } from "./rule-diff.tsx";

type Draft = z.output<typeof getDraft.output>;

const FIGURES = [
  "mistakes",
  "absorbed",
  "answered",
  "left",
  "working",
  "changed",
  "retriesSaved",
  "tokensSaved",
] as const;
const EXAMPLES = 5;

/** Tools share no call, so their backtests add up. */
function total(first: Backtest, second: Backtest): Backtest {
  const kinds = Object.keys(first.examples) as (keyof Backtest["examples"])[];
  const examples = kinds.map((kind) => [
    kind,
    [...first.examples[kind], ...second.examples[kind]].slice(0, EXAMPLES),
  ]);
  return {
    ...first,
    ...Object.fromEntries(FIGURES.map((key) => [key, first[key] + second[key]])),
    examples: Object.fromEntries(examples),
  };
}

interface DraftPanelProps {
  draft: Draft;
  /** Recommended rules that wait for review. */
  waiting: number;
  mayPublish: boolean;
}

export function DraftPanel({ draft, waiting, mayPublish }: DraftPanelProps): ReactNode {
  const { version, rules, problems, backtests } = draft;
  const review =
    waiting > 0
      ? { href: "/rules?recommended=1", children: `Review ${plural(waiting, "recommended rule")}` }
      : { href: "/triage", children: "Open Triage" };
  if (version === 1 && rules === 0) {
    return (
      <Panel>
        <EmptyState
          icon={<Package />}
          title="Nothing to publish yet"
          action={<ButtonLink variant="primary" {...review} />}
        >
          A release is a numbered set of approved rules, and its file is what your tools enforce. Approve a
          rule to begin the first.
        </EmptyState>
      </Panel>
    );
  }
  const unchanged = diffSize(draft) === 0;
  const publish = mayPublish && (
    <PublishButton
      version={version}
      digest={draft.digest}
      changes={describeDiff(draft)}
      blocked={problems.some(blocks)}
      quiet={unchanged}
    />
  );
  if (unchanged && problems.length === 0) {
    return (
      <section
        aria-label="Draft"
        className="flex flex-wrap items-center gap-2 rounded-lg border bg-panel px-4 py-3"
      >
        <CircleCheck className="text-good" />
        <p className="min-w-0 flex-1 basis-56">Release {version - 1} holds every approved rule.</p>
        {waiting > 0 && <ButtonLink {...review} />}
        {publish}
      </section>
    );
  }
  const actions = (
    <>
      <ButtonLink variant="ghost" href="/playground">
        Try it
      </ButtonLink>
      {publish}
    </>
  );
  return (
    <Panel
      title="Draft"
      description={`${plural(rules, "approved rule")}: ${describeDiff(draft)}${version > 1 ? ` since release ${version - 1}` : ""}.`}
      actions={actions}
      flush
    >
      <div className="flex flex-col gap-2 border-b p-4 empty:hidden">
        <Problems problems={problems} />
        {backtests.length > 0 && (
          <>
            <h3 className="font-medium text-muted text-xs">
              The whole set, replayed over the stored calls of {plural(backtests.length, "tool")}
            </h3>
            <BacktestView backtest={backtests.map(({ backtest }) => backtest).reduce(total)} />
          </>
        )}
      </div>
      <RuleDiff added={draft.added} changed={draft.changed} removed={draft.removed} />
    </Panel>
  );
}
