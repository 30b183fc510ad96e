import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { getAdviser } from "@/lib/services/advice/settings.ts";
import type { Context } from "@/lib/services/context.ts";
import { Badge } from "../ui/badge.tsx";
import { formatCount, formatDuration } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";
import { ModelForm } from "./model-form.tsx";

export async function ModelSection({ context }: { context: Context }): Promise<ReactNode> {
  const { adviser, usage } = await getAdviser(context, {});
  const { settled, settledWithoutModel, patternsAsked, calls, failed, tokens, durationMs } = usage;
  return (
    <Panel
      title="Model advice"
      description="Lets an architect ask about a pattern that nothing else answers. No model ever decides a call."
      actions={adviser ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}
    >
      <ModelForm adviser={adviser} />
      <p className="mt-4 border-t pt-3 text-muted text-xs">
        {settled > 0 &&
          `${formatCount(settledWithoutModel)} of ${plural(settled, "settled pattern")} needed no model. `}
        {calls === 0
          ? "No model has been asked."
          : `One was asked about ${plural(patternsAsked, "pattern")}: ${plural(calls, "call")} (${formatCount(failed)} failed), ${plural(tokens, "token")}, ${formatDuration(durationMs)}.`}
      </p>
    </Panel>
  );
}
