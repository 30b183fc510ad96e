import { CircleCheck, LoaderCircle, SearchX } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { CategoryChart } from "@/components/charts/category-chart.tsx";
import { KeepFresh } from "@/components/imports/keep-fresh.tsx";
import { Welcome } from "@/components/imports/welcome.tsx";
import { FunnelPanel } from "@/components/layer2/funnel.tsx";
import { AgentsPanel, ChainsPanel } from "@/components/overview/comparisons.tsx";
import { Costliest } from "@/components/overview/costliest.tsx";
import { FailuresPanel } from "@/components/overview/failures.tsx";
import { Headline } from "@/components/overview/headline.tsx";
import { OverTimePanel } from "@/components/overview/over-time.tsx";
import { SavingsPanel } from "@/components/overview/savings.tsx";
import { PackOffers } from "@/components/packs/pack-offers.tsx";
import { Page } from "@/components/shell/page.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { NO_WORKER } from "@/lib/errors.ts";
import { plural } from "@/lib/plural.ts";
import { agentRates } from "@/lib/queries/agent-rates.ts";
import { categoryTotals } from "@/lib/queries/category-totals.ts";
import { costliestPatterns } from "@/lib/queries/costliest-patterns.ts";
import { cutsPatterns, parseFilter } from "@/lib/queries/filter.ts";
import { mistakeRate, type Rate } from "@/lib/queries/mistake-rate.ts";
import { mistakesOverTime } from "@/lib/queries/mistakes-over-time.ts";
import { retryChains } from "@/lib/queries/retry-chains.ts";
import { ruleSavings } from "@/lib/queries/rule-savings.ts";
import { getStatus } from "@/lib/services/catch-up.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Overview" };

function NoMistakes({ calls, mistaken, pending }: Rate & { pending: boolean }): ReactNode {
  if (pending) {
    return (
      <Panel>
        <EmptyState icon={<LoaderCircle className="animate-spin" />} title="Looking for mistakes">
          This page fills in when the new calls have been diagnosed.
        </EmptyState>
        <KeepFresh />
      </Panel>
    );
  }
  return (
    <Panel>
      {calls === 0 ? (
        <EmptyState
          icon={<SearchX />}
          title="No calls match these filters"
          action={<ButtonLink href="/?tool=&project=&model=&period=">Clear the filters</ButtonLink>}
        />
      ) : (
        <EmptyState
          icon={<CircleCheck />}
          title={`No mistakes in ${plural(calls, "call")}`}
          action={<ButtonLink href="/catalog?tab=failures">See ordinary failures</ButtonLink>}
        >
          {mistaken > 0
            ? `Rules refused ${plural(mistaken, "call")} before any tool ran.`
            : "None was refused or garbled for how it was written."}{" "}
          A failing test or a missing file is an ordinary failure, not a mistake.
        </EmptyState>
      )}
    </Panel>
  );
}

export default async function OverviewPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const filter = parseFilter(params);
  const { pendingSince, unattended } = await getStatus(context, {});
  const pending = pendingSince !== null;
  const noWorker = unattended && <Notice tone="warn">{NO_WORKER}</Notice>;
  const [rate, totals] = await Promise.all([mistakeRate(context, filter), categoryTotals(context, filter)]);
  const mistakes = totals.reduce((sum, total) => sum + total.mistakes, 0);
  if (rate.calls === 0 && !filter.tool && !cutsPatterns(filter)) {
    return (
      <Page title="Overview">
        {noWorker}
        <Welcome alone={context.alone} allowed={can(context, "ingest")} />
      </Page>
    );
  }
  if (mistakes === 0) {
    return (
      <Page title="Overview" filters>
        {noWorker}
        <NoMistakes calls={rate.calls} mistaken={rate.mistaken} pending={pending} />
        <FailuresPanel context={context} params={params} />
      </Page>
    );
  }
  const [savings, costliest, overTime, chains, models, harnesses] = await Promise.all([
    ruleSavings(context, filter),
    costliestPatterns(context, params),
    mistakesOverTime(context, filter, rate.days),
    retryChains(context, filter),
    agentRates(context, filter, "model"),
    agentRates(context, filter, "harness"),
  ]);
  return (
    <Page title="Overview" filters>
      {noWorker}
      {pending && !unattended && (
        <Notice tone="accent">
          Sancho is still working through recent changes, so these figures may move.
        </Notice>
      )}
      <Headline rate={rate} totals={totals} />
      <SavingsPanel savings={savings} mistakes={mistakes} estimated={cutsPatterns(filter)} />
      <PackOffers mayAdd={can(context, "decide")} />
      {costliest.length > 0 && <Costliest patterns={costliest} />}
      <div className="grid gap-4 xl:grid-cols-[3fr_2fr]">
        <Panel title="Categories" description="What goes wrong most often, and what takes most retries.">
          <CategoryChart totals={totals} />
        </Panel>
        <ChainsPanel chains={chains} />
      </div>
      <FailuresPanel context={context} params={params} />
      <FunnelPanel context={context} filter={filter} />
      <OverTimePanel data={overTime} undated={rate.undated.calls} params={params} />
      <div className="grid gap-4 lg:grid-cols-2">
        <AgentsPanel by="model" rates={models} />
        <AgentsPanel by="harness" rates={harnesses} />
      </div>
    </Page>
  );
}
