import type { ReactNode } from "react";
import { draftTrial } from "@/lib/queries/trial-view.ts";
import type { Context } from "@/lib/services/context.ts";
import { StatusBadge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Code } from "../ui/code.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { RateChange, TrialFigures } from "./figures.tsx";
import { BrokenTasks } from "./tasks.tsx";

interface Props {
  context: Context;
  draft: { version: number; digest: string };
}

export async function DraftTrialPanel({ context, draft }: Props): Promise<ReactNode> {
  const view = await draftTrial(context, draft.version, draft.digest);
  if (!view) {
    return (
      <Notice>
        No agent has tried this draft. <Code>sancho trial run FILE --rules draft</Code> shows whether it helps
        before you publish.
      </Notice>
    );
  }
  const { trial, before, current } = view;
  const actions = (
    <>
      {trial.status !== "done" ? (
        <StatusBadge status={trial.status} />
      ) : (
        before && <RateChange before={before} trial={trial} />
      )}
      <ButtonLink size="sm" href={`/trials/${trial.id}`}>
        Open the trial
      </ButtonLink>
    </>
  );
  return (
    <Panel title="The draft's latest trial" actions={actions} flush>
      <div className="flex flex-col gap-2 border-b p-4 empty:hidden">
        <BrokenTasks {...view} />
        {!current && <Notice tone="warn">The draft's rules have changed since this trial.</Notice>}
      </div>
      <TrialFigures sides={before ? [before, trial] : [trial]} />
    </Panel>
  );
}
