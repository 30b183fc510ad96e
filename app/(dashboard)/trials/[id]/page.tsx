import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { DeleteLogs } from "@/components/imports/delete-logs.tsx";
import { KeepFresh } from "@/components/imports/keep-fresh.tsx";
import { Page } from "@/components/shell/page.tsx";
import { ParamPicker } from "@/components/table/param-picker.tsx";
import { RateChange, TrialFigures } from "@/components/trials/figures.tsx";
import { PatternPanels } from "@/components/trials/patterns.tsx";
import { BrokenTasks, TasksPanel } from "@/components/trials/tasks.tsx";
import { StatusBadge } from "@/components/ui/badge.tsx";
import { plainText } from "@/components/ui/format.ts";
import { Notice } from "@/components/ui/notice.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { plural } from "@/lib/plural.ts";
import { param } from "@/lib/queries/filter.ts";
import { ALONE, trialView } from "@/lib/queries/trial-view.ts";
import { getStatus } from "@/lib/services/catch-up.ts";
import { can } from "@/lib/services/context.ts";
import { pairTasks } from "@/lib/trials/compare.ts";
import { describeRules } from "@/lib/trials/runs.ts";

export const metadata: Metadata = { title: "Trial" };

export default async function TrialPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  // Asked first, so that work which ends meanwhile still brings one more refresh.
  const pending = (await getStatus(context, {})).pendingSince !== null;
  const against = param(search, "against");
  const view = await trialView(context, id, against);
  if (!view) notFound();
  const { trial, before, others } = view;
  const running = trial.status === "running";
  const sides = before ? [before, trial] : [trial];
  const pairs = pairTasks(before?.runs ?? [], trial.runs);
  const unlike =
    before && !running && pairs.some((pair) => pair.before.length === 0 || pair.after.length === 0);
  const choices = others.map((other) => ({
    value: other.id,
    label: plainText(`${other.id}, ${describeRules(other)}, ${other.name}`),
  }));
  return (
    <Page
      title={plainText(`${trial.name} on ${trial.tool}`)}
      parent={{ label: "Trials", href: "/trials" }}
      meta={<StatusBadge status={trial.status} />}
      actions={
        <>
          {others.length > 0 && (
            <ParamPicker
              param="against"
              label="Compare with"
              all="Beside the one before"
              choices={[{ value: ALONE, label: "By itself" }, ...choices]}
            />
          )}
          {can(context, "decide") && <DeleteLogs what="trial" id={id} />}
        </>
      }
    >
      <BrokenTasks {...view} />
      {trial.status !== "done" && (
        <Notice tone={running ? "accent" : "warn"}>
          <span role="status">
            {running ? "Running" : "Interrupted"}: {trial.ended} of {plural(trial.planned, "run")} ended.
          </span>
        </Notice>
      )}
      {against && against !== ALONE && !before && (
        <Notice tone="warn">
          There is no other trial of this tool with the id “{plainText(against).slice(0, 40)}”.
        </Notice>
      )}
      {unlike && (
        <Notice tone="warn">
          The two trials did not run the same tasks, so their totals differ for that too.
        </Notice>
      )}
      {trial.dry && (
        <Notice>A dry trial: its calls were checked against the contract, and the tool never ran.</Notice>
      )}
      <Panel
        title="Figures"
        actions={before && !running && <RateChange before={before} trial={trial} />}
        flush
      >
        <TrialFigures sides={sides} />
      </Panel>
      <TasksPanel pairs={pairs} sides={sides} />
      <PatternPanels {...view} />
      {(running || pending) && <KeepFresh />}
    </Page>
  );
}
