import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { Page } from "@/components/shell/page.tsx";
import { AddContract } from "@/components/tools/add-contract.tsx";
import { DraftTool } from "@/components/tools/draft-tool.tsx";
import { FeatureRequests } from "@/components/tools/feature-requests.tsx";
import { ToolsTable } from "@/components/tools/tools-table.tsx";
import { VerboseTable } from "@/components/tools/verbose-table.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { featureRequests } from "@/lib/queries/feature-requests.ts";
import { choice } from "@/lib/queries/filter.ts";
import { toolList } from "@/lib/queries/tool-list.ts";
import { verboseCommands } from "@/lib/queries/verbose-commands.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Tools" };

export default async function ToolsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const tab = choice(params, "tab", ["requests", "verbose"]);
  const tabs = [
    { label: "All tools", href: "/tools", active: !tab },
    { label: "Feature requests", href: "/tools?tab=requests", active: tab === "requests" },
    { label: "Verbose commands", href: "/tools?tab=verbose", active: tab === "verbose" },
  ];
  return (
    <Page
      title="Tools"
      filters
      actions={
        can(context, "decide") && (
          <>
            <DraftTool />
            <AddContract />
          </>
        )
      }
    >
      <Tabs label="Tools" tabs={tabs} />
      {!tab && <ToolsTable listing={await toolList(context, { params })} />}
      {tab === "requests" && <FeatureRequests listing={await featureRequests(context, { params })} />}
      {tab === "verbose" && <VerboseTable listing={await verboseCommands(context, { params })} />}
    </Page>
  );
}
