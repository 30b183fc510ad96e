import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { CatalogTable } from "@/components/catalog/catalog-table.tsx";
import { FailedCalls } from "@/components/catalog/failed-calls.tsx";
import { FailuresTable } from "@/components/catalog/failures-table.tsx";
import { WritePattern } from "@/components/catalog/write-pattern.tsx";
import { Page } from "@/components/shell/page.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { catalogList } from "@/lib/queries/catalog-list.ts";
import { failedCalls } from "@/lib/queries/failed-calls.ts";
import { failureList } from "@/lib/queries/failure-list.ts";
import { param, type SearchParams } from "@/lib/queries/filter.ts";
import { parseNarrowed } from "@/lib/queries/narrowing.ts";
import { patternTrends } from "@/lib/queries/pattern-trends.ts";
import { can } from "@/lib/services/context.ts";
import { PATTERN_STATUSES } from "@/lib/services/patterns/transition.ts";

export const metadata: Metadata = { title: "Catalog" };

async function Patterns({ params }: { params: SearchParams }): Promise<ReactNode> {
  const context = await pageContext();
  const listing = await catalogList(context, { params });
  const trends = await patternTrends(
    context,
    parseNarrowed(params),
    listing.rows.map((row) => row.id),
  );
  const rows = listing.rows.map((row) => ({ ...row, trend: trends[row.id] ?? [] }));
  return (
    <CatalogTable
      listing={{ ...listing, rows }}
      statuses={PATTERN_STATUSES}
      mayTriage={can(context, "triage")}
    />
  );
}

async function Failures({ params }: { params: SearchParams }): Promise<ReactNode> {
  const context = await pageContext();
  if (param(params, "cause")) return <FailedCalls listing={await failedCalls(context, { params })} />;
  return (
    <>
      <p className="text-muted">
        Calls that were written correctly and failed anyway, such as a failing test or a missing file. If a
        group is really the agent's mistake, promote it to a pattern.
      </p>
      <FailuresTable listing={await failureList(context, { params })} mayPromote={can(context, "triage")} />
    </>
  );
}

export default async function CatalogPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const failures = param(params, "tab") === "failures";
  const tabs = [
    { label: "Patterns", href: "/catalog", active: !failures },
    { label: "Ordinary failures", href: "/catalog?tab=failures", active: failures },
  ];
  return (
    <Page title="Catalog" filters actions={can(context, "triage") && <WritePattern />}>
      <Tabs label="Catalog" tabs={tabs} />
      {failures ? <Failures params={params} /> : <Patterns params={params} />}
    </Page>
  );
}
