import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { ForeseenTab } from "@/components/foreseen/foreseen-tab.tsx";
import { Page } from "@/components/shell/page.tsx";
import { AddContract } from "@/components/tools/add-contract.tsx";
import { CommandList } from "@/components/tools/command-list.tsx";
import { ContractBacktest } from "@/components/tools/contract-backtest.tsx";
import { ContractVersions } from "@/components/tools/contract-versions.tsx";
import { DeleteTool } from "@/components/tools/delete-tool.tsx";
import { FeatureRequests } from "@/components/tools/feature-requests.tsx";
import { OtherNames } from "@/components/tools/other-names.tsx";
import { RedesignList } from "@/components/tools/redesign-list.tsx";
import { UseTable } from "@/components/tools/use-table.tsx";
import { VerboseTable } from "@/components/tools/verbose-table.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { FigureStat } from "@/components/ui/figure.tsx";
import { formatPercent, plainText } from "@/components/ui/format.ts";
import { href } from "@/components/ui/href.ts";
import { Stat, StatRow } from "@/components/ui/stat.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { commandUsePage } from "@/lib/queries/command-use.ts";
import { featureRequests } from "@/lib/queries/feature-requests.ts";
import { choice } from "@/lib/queries/filter.ts";
import { foreseenCounts } from "@/lib/queries/foreseen-sheet.ts";
import { contractCommands, contractHistory, toolDetail } from "@/lib/queries/tool-detail.ts";
import { type ToolRow, toolList } from "@/lib/queries/tool-list.ts";
import { verboseCommands } from "@/lib/queries/verbose-commands.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Tool" };

const TABS = {
  contract: "Contract",
  foreseen: "Foreseen",
  versions: "Versions",
  backtest: "Backtest",
  redesign: "Redesign",
  use: "Use",
  requests: "Feature requests",
  verbose: "Verbose commands",
  names: "Other names",
};

function Figures({ row }: { row: ToolRow }): ReactNode {
  const to = (path: string): string => href(path, { tool: row.name });
  return (
    <StatRow>
      <FigureStat name="calls" value={row.calls} href={to("/sessions")} />
      <Stat label="Mistake rate" value={formatPercent(row.rate ?? 0)} href={to("/")} />
      <FigureStat name="patterns" value={row.patterns} href={to("/catalog")} />
      <FigureStat name="rules" value={row.rules} href={`${to("/rules")}&tab=approved`} />
    </StatRow>
  );
}

export default async function ToolPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  const tool = await toolDetail(context, id);
  if (!tool) notFound();
  const tab = choice(search, "tab", Object.keys(TABS)) ?? "contract";
  const foreseen = await foreseenCounts(context, id);
  const tabs = Object.entries(TABS).map(([key, label]) => ({
    label,
    href: `/tools/${id}?tab=${key}`,
    active: key === tab,
    count: key === "foreseen" ? foreseen.proposed : undefined,
  }));
  const own = { params: { ...search, tool: tool.name } };
  const [row] = (await toolList(context, { params: { ...own.params, q: undefined } })).rows;
  const mayEdit = can(context, "decide");
  return (
    <Page
      title={plainText(tool.name)}
      parent={{ label: "Tools", href: "/tools" }}
      meta={<Badge>{tool.form === "argv" ? "Program" : "Server"}</Badge>}
      filters={["project", "model", "period"]}
      actions={
        mayEdit && (
          <>
            <AddContract tool={tool.name} />
            <DeleteTool tool={tool} />
          </>
        )
      }
    >
      {!!row?.calls && <Figures row={row} />}
      <Tabs label="Tool" tabs={tabs} />
      {tab === "contract" && (
        <CommandList
          tool={tool}
          contract={await contractCommands(context, tool.name, search)}
          mayEdit={mayEdit}
        />
      )}
      {tab === "foreseen" && <ForeseenTab context={context} tool={tool} approved={foreseen.approved ?? 0} />}
      {tab === "versions" && (
        <ContractVersions
          tool={tool}
          mayEdit={mayEdit}
          history={await contractHistory(context, id, search)}
        />
      )}
      {tab === "backtest" && <ContractBacktest context={context} tool={tool} params={search} />}
      {tab === "redesign" && <RedesignList context={context} tool={tool} />}
      {tab === "use" && <UseTable tool={tool.name} use={await commandUsePage(context, tool, search)} />}
      {tab === "requests" && (
        <FeatureRequests listing={await featureRequests(context, own)} tool={tool.name} />
      )}
      {tab === "verbose" && <VerboseTable listing={await verboseCommands(context, own)} tool={tool.name} />}
      {tab === "names" && <OtherNames tool={tool} mayEdit={mayEdit} />}
    </Page>
  );
}
