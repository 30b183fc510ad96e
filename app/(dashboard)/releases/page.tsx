import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { EffectPanel } from "@/components/layer2/effect.tsx";
import { RuntimesPanel } from "@/components/layer2/runtimes.tsx";
import { DraftPanel } from "@/components/releases/draft.tsx";
import { ReleaseTable } from "@/components/releases/release-table.tsx";
import { Page } from "@/components/shell/page.tsx";
import { DraftTrialPanel } from "@/components/trials/draft-trial.tsx";
import { releaseList } from "@/lib/queries/release-list.ts";
import { ruleCounts } from "@/lib/queries/rule-list.ts";
import { can } from "@/lib/services/context.ts";
import { diffSize } from "@/lib/services/releases/diff.ts";
import { getDraft } from "@/lib/services/releases/draft.ts";

export const metadata: Metadata = { title: "Releases" };

export default async function ReleasesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const [draft, listing, counts] = await Promise.all([
    getDraft(context, { backtest: "if-changed" }),
    releaseList(context, { params }),
    ruleCounts(context, {}),
  ]);
  const shown = getDraft.output.parse(draft);
  return (
    <Page title="Releases">
      {diffSize(shown) > 0 && <DraftTrialPanel context={context} draft={draft} />}
      <DraftPanel draft={shown} waiting={counts.recommended ?? 0} mayPublish={can(context, "decide")} />
      {draft.version > 1 && (
        <>
          <EffectPanel context={context} release={draft.version - 1} />
          <ReleaseTable listing={listing} />
          <RuntimesPanel context={context} />
        </>
      )}
    </Page>
  );
}
