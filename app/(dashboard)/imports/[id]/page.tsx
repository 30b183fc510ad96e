import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { DeleteLogs } from "@/components/imports/delete-logs.tsx";
import { ImportProgress, isRunning } from "@/components/imports/import-progress.tsx";
import { SkippedTable } from "@/components/imports/imports-table.tsx";
import { KeepFresh } from "@/components/imports/keep-fresh.tsx";
import { PackOffers } from "@/components/packs/pack-offers.tsx";
import { Page } from "@/components/shell/page.tsx";
import { StatusBadge } from "@/components/ui/badge.tsx";
import { FigureStat } from "@/components/ui/figure.tsx";
import { formatBytes, formatCount, plainText } from "@/components/ui/format.ts";
import { unfiltered } from "@/components/ui/href.ts";
import { Notice } from "@/components/ui/notice.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { Stat, StatRow } from "@/components/ui/stat.tsx";
import { isSanchoError } from "@/lib/errors.ts";
import { skippedList } from "@/lib/queries/skipped-list.ts";
import { can } from "@/lib/services/context.ts";
import { isDemoLabel } from "@/lib/services/imports/demo-marks.ts";
import { getImport } from "@/lib/services/imports/get.ts";

export const metadata: Metadata = { title: "Import" };

export default async function ImportPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  const report = await getImport(context, { id }).catch((error: unknown) => {
    if (isSanchoError(error) && error.code === "not_found") notFound();
    throw error;
  });
  const skipped = await skippedList(context, { params: { ...search, import: id } });
  return (
    <Page
      title={plainText(report.label)}
      parent={{ label: "Imports", href: "/imports" }}
      meta={<StatusBadge status={report.stalled ? "interrupted" : report.status} />}
      actions={
        can(context, "decide") && <DeleteLogs what="import" id={id} demo={isDemoLabel(report.label)} />
      }
    >
      {report.error && <Notice tone="bad">{report.error}</Notice>}
      {report.stalled && (
        <Notice tone="warn">
          Whatever was sending its files has stopped. What it read is kept; import the same files again to
          finish.
        </Notice>
      )}
      {isRunning(report) ? (
        <Panel>
          <ImportProgress report={report} />
          <KeepFresh />
        </Panel>
      ) : (
        <StatRow>
          <Stat
            label="Log files"
            value={formatCount(report.files)}
            note={report.bytesRead > 0 && `${formatBytes(report.bytesRead)} read`}
          />
          <FigureStat
            name="sessions"
            value={report.sessions}
            href={unfiltered("/sessions", { import: id })}
          />
          <FigureStat
            name="calls"
            value={report.calls}
            aside={`${formatCount(report.newCalls)} not seen before`}
            href={unfiltered("/sessions", { import: id })}
          />
          <FigureStat name="mistakes" value={report.mistakes} href={unfiltered("/catalog", { import: id })} />
        </StatRow>
      )}
      {!isRunning(report) && report.mistakes > 0 && <PackOffers after={id} mayAdd={can(context, "decide")} />}
      <SkippedTable id={id} listing={skipped} />
    </Page>
  );
}
