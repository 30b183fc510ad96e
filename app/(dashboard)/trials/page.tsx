import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { KeepFresh } from "@/components/imports/keep-fresh.tsx";
import { Page } from "@/components/shell/page.tsx";
import { StartTrial } from "@/components/trials/start-trial.tsx";
import { TrialsTable } from "@/components/trials/trials-table.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { trialList } from "@/lib/queries/trial-list.ts";

export const metadata: Metadata = { title: "Trials" };

export default async function TrialsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await pageContext();
  const listing = await trialList(context, { params: await searchParams });
  return (
    <Page title="Trials">
      <TrialsTable listing={listing} />
      <Panel title="Run a trial" className="max-w-3xl">
        <StartTrial alone={context.alone} />
      </Panel>
      <KeepFresh />
    </Page>
  );
}
