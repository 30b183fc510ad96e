import { Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { WaitingSheets } from "@/components/foreseen/foreseen-tab.tsx";
import { RuleDoubtsPanel } from "@/components/layer2/rule-doubts.tsx";
import { PackList } from "@/components/packs/pack-list.tsx";
import { ReviewScreen } from "@/components/review/review-screen.tsx";
import { rightsOf } from "@/components/review/rights.ts";
import { ImportRules } from "@/components/rules/import-rules.tsx";
import { RuleTable } from "@/components/rules/rule-table.tsx";
import { Page } from "@/components/shell/page.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { capitalize } from "@/components/ui/words.ts";
import { plural } from "@/lib/plural.ts";
import { assignees } from "@/lib/queries/assignees.ts";
import { choice, param } from "@/lib/queries/filter.ts";
import { queueKey, recommendedQueue } from "@/lib/queries/review-queue.ts";
import { ruleCounts, ruleList } from "@/lib/queries/rule-list.ts";
import { unpublishedCount } from "@/lib/queries/unpublished.ts";
import { listPacks } from "@/lib/services/packs/list.ts";
import { RULE_STATUSES } from "@/lib/services/rules/state.ts";

export const metadata: Metadata = { title: "Rules" };

export default async function RulesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const reviewing = param(params, "recommended") !== null;
  const current = reviewing ? "recommended" : (choice(params, "tab", [...RULE_STATUSES, "packs"]) ?? "all");
  const may = rightsOf(context);
  const [counts, unpublished] = await Promise.all([ruleCounts(context, params), unpublishedCount(context)]);
  const tabs = (["all", "recommended", ...RULE_STATUSES, "packs"] as const).map((tab) => ({
    label: capitalize(tab),
    href: tab === "all" ? "/rules" : tab === "recommended" ? "/rules?recommended=1" : `/rules?tab=${tab}`,
    active: tab === current,
    count: (tab !== "packs" && counts[tab]) || undefined,
  }));
  const actions = (
    <>
      {unpublished > 0 && (
        <ButtonLink size="sm" variant="ghost" href="/releases">
          {plural(unpublished, "change")} to publish
        </ButtonLink>
      )}
      {may.decide && <ImportRules />}
      {may.triage && (
        <ButtonLink size="sm" href="/rules/new">
          <Plus /> New rule
        </ButtonLink>
      )}
    </>
  );
  return (
    <Page title="Rules" filters={current !== "packs" && ["tool"]} actions={actions} fill>
      <div className="shrink-0 bg-panel px-4 pt-1 shadow-[inset_0_-1px_var(--color-line)] lg:px-6">
        <Tabs label="Lists" tabs={tabs} />
      </div>
      {reviewing ? (
        <ReviewScreen
          key={queueKey(params)}
          {...(await recommendedQueue(context, params))}
          list="recommended"
          may={may}
          people={await assignees(context, context.actor.name)}
          trends={{}}
          empty={{
            title: "No recommended rule is waiting",
            children: "Other proposals need your judgement, and wait in Triage.",
            publish: unpublished > 0,
            other: { label: "Open Triage", href: "/triage" },
          }}
        />
      ) : (
        <div className="min-h-0 flex-1 p-4 lg:overflow-y-auto lg:px-6">
          {(current === "all" || current === "proposed") && <WaitingSheets context={context} />}
          {(current === "all" || current === "approved") && <RuleDoubtsPanel context={context} />}
          {current === "packs" ? (
            <Panel
              flush
              title="Packs"
              description="Ready rules for well-known tools and shells, each tried on all stored mistakes. Adding a pack only proposes its rules."
            >
              <PackList packs={(await listPacks(context, {})).items} mayAdd={may.decide} />
            </Panel>
          ) : (
            <RuleTable listing={await ruleList(context, { params })} tab={current} may={may} />
          )}
        </div>
      )}
    </Page>
  );
}
