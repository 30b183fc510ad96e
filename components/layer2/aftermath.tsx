"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import type { Aftermath } from "@/lib/queries/pattern-aftermath.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { Layer } from "@/lib/runtime/decision.ts";
import { named } from "../review/changes.ts";
import { useChange } from "../review/use-change.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

const LAYER_JOBS: Record<Layer, string> = {
  parse: "which reads names and shapes",
  normalize: "which maps values and types",
  validate: "which refuses a call and says what to do",
  serialize: "which quotes and escapes",
  execute: "which retries, and hints after a failure",
};

type Counted = Exclude<keyof Aftermath, "layer" | "coveredBy" | "failedUnder">;

const FATES: [Counted, Tone, label: string, meaning: string][] = [
  ["absorbed", "good", "Rule hits: absorbed", "that its rules mended, for this pattern or another."],
  [
    "answered",
    "good",
    "Rule hits: answered",
    "that its rules refused or hinted at, for this pattern or another.",
  ],
  ["failed", "bad", "Failed", "under a release that covers it."],
  ["rolloutGap", "warn", "Rollout gap", "handled by an older release. Update that runtime."],
  ["unknownRelease", "neutral", "Unknown release", "that may never have met a runtime, so no regression."],
  ["history", "neutral", "History", "from before the release or undated, whenever imported."],
];

interface Props {
  pattern: Pick<PatternView, "id" | "status" | "layer">;
  aftermath: Aftermath | null;
  editable: boolean;
}

function Regression({
  id,
  failed,
  release,
  editable,
}: {
  id: string;
  failed: number;
  release: number | null;
  editable: boolean;
}): ReactNode {
  const { make, busy } = useChange();
  const acknowledge = (): Promise<boolean> =>
    make(
      named((change) => api("POST /patterns/acknowledge", { ids: [id], seen: { [id]: { failed } }, change })),
      "Acknowledged",
    );
  return (
    <Notice tone="bad">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <p className="flex-1 basis-64">
          Regressed: release {release} covers this pattern, and a call that it handled still failed. Approve a
          better rule, or acknowledge it until the next failure.
        </p>
        {editable && (
          <Button size="sm" busy={busy} onClick={acknowledge}>
            Acknowledge
          </Button>
        )}
      </div>
    </Notice>
  );
}

/** Where a pattern stands against the releases; nothing for one that no release has touched. */
export function AftermathView({ pattern, aftermath, editable }: Props): ReactNode {
  if (!aftermath) return null;
  const { layer, coveredBy, failedUnder } = aftermath;
  const fates = coveredBy === null ? [] : FATES.filter(([key]) => aftermath[key] > 0);
  return (
    <>
      {pattern.status === "regressed" && (
        <Regression id={pattern.id} failed={aftermath.failed} release={failedUnder} editable={editable} />
      )}
      {pattern.layer === 2 && (
        <Notice>
          It first appeared after the tool's first release. The{" "}
          <strong className="font-semibold">{layer}</strong> layer, {LAYER_JOBS[layer]}, should have caught
          it.
        </Notice>
      )}
      {fates.length > 0 && (
        <section aria-label="Since its release" className="rounded-lg border bg-panel px-4 py-3">
          <p className="font-semibold">First covered by release {coveredBy}</p>
          <dl className="mt-2 grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1.5">
            {fates.map(([key, tone, label, meaning]) => (
              <div key={key} className="contents">
                <dt>
                  <Badge tone={tone}>{label}</Badge>
                </dt>
                <dd>
                  {plural(aftermath[key], "call")} <span className="text-muted">{meaning}</span>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </>
  );
}
