import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { DeleteLogs } from "@/components/imports/delete-logs.tsx";
import { Timeline } from "@/components/sessions/timeline.tsx";
import { TimelinePager } from "@/components/sessions/timeline-pager.tsx";
import { Page } from "@/components/shell/page.tsx";
import { Narrowings } from "@/components/table/narrowings.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Figure, FigureStat } from "@/components/ui/figure.tsx";
import { formatClock, formatDate, formatDuration, plainText } from "@/components/ui/format.ts";
import { StatRow } from "@/components/ui/stat.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { param } from "@/lib/queries/filter.ts";
import type { SessionRow } from "@/lib/queries/session-list.ts";
import { sessionTimeline } from "@/lib/queries/session-timeline.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Session" };

function Facts({ session }: { session: SessionRow }): ReactNode {
  const { harness, model, project, folder, startedAt, durationMs } = session;
  const facts = {
    Harness: harness,
    Model: model,
    Project: project,
    Folder: folder === project ? "" : folder,
    Started: startedAt ? `${formatDate(startedAt)} ${formatClock(startedAt)} UTC` : "Undated",
    Length: durationMs ? formatDuration(durationMs) : "",
  };
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-1">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name} className="flex min-w-0 gap-2">
              <dt className="text-muted">{name}</dt>
              <dd className="truncate">{plainText(value)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export default async function SessionPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  const timeline = await sessionTimeline(context, id, search);
  if (!timeline) notFound();
  const { session, totals, within, entries, page, size, total } = timeline;
  const all = `/sessions/${id}`;
  const chains = `${all}?tab=mistakes`;
  const onlyChains = param(search, "tab") === "mistakes";
  const tabs = [
    { label: "All calls", href: all, active: !onlyChains, count: session.calls },
    { label: "Retry chains", href: chains, active: onlyChains, count: timeline.chains },
  ];
  return (
    <Page
      title={plainText(session.name)}
      parent={{ label: "Sessions", href: "/sessions" }}
      actions={can(context, "decide") && <DeleteLogs what="session" id={id} />}
    >
      <Facts session={session} />
      <StatRow>
        <FigureStat name="calls" value={session.calls} href={all} />
        <FigureStat name="mistakes" value={totals.count} href={chains} />
        <FigureStat name="retries" value={totals.retries} href={chains} />
        <FigureStat name="tokens" value={totals.tokens} estimated={totals.estimated} href={chains} />
      </StatRow>
      {within && (
        <section aria-label="Within the filter" className="flex flex-wrap items-center gap-2 text-muted">
          <p>
            This is the whole session. The filter takes <Figure name="calls" value={within.calls} noun /> of
            it, with <Figure name="mistaken" value={within.mistaken} noun />,{" "}
            <Figure name="mistakes" value={within.count} noun />,{" "}
            <Figure name="retries" value={within.retries} noun /> and{" "}
            <Figure name="tokens" value={within.tokens} estimated={within.estimated} noun /> wasted.
            {within.output !== null && (
              <>
                {" "}
                Their output is <Figure name="output" value={within.output} estimated /> tokens.
              </>
            )}
          </p>
          <Narrowings without="retries" />
        </section>
      )}
      <Tabs label="Calls" tabs={tabs} />
      {total === 0 ? (
        <EmptyState title="No mistakes in this session" />
      ) : (
        <Timeline entries={entries} sought={Number(param(search, "call"))} />
      )}
      <TimelinePager page={page} size={size} total={total} />
    </Page>
  );
}
