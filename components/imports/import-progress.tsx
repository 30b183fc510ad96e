import type { ReactNode } from "react";
import { NO_WORKER } from "@/lib/errors.ts";
import { plural } from "@/lib/plural.ts";
import type { ImportReport } from "@/lib/services/imports/get.ts";
import { formatBytes, formatCount } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";

export const isRunning = ({ status }: { status: string }): boolean =>
  ["reading", "interrupted", "diagnosing"].includes(status);

export function summarise({ calls, newCalls, sessions, mistakes }: ImportReport): string {
  if (calls === 0) return "No calls were found.";
  const fresh =
    newCalls === calls
      ? ""
      : newCalls === 0
        ? ", none of them new"
        : `, ${formatCount(newCalls)} of them new`;
  return `Read ${plural(calls, "call")} in ${plural(sessions, "session")}${fresh}, and found ${plural(mistakes, "mistake")}.`;
}

/** An import under way; null before the server has answered. */
export function ImportProgress({ report }: { report: ImportReport | null }): ReactNode {
  const reading = report?.status === "reading";
  const share = !report ? 0 : reading ? Math.min(1, report.bytesRead / (report.bytesTotal || 1)) : 1;
  return (
    <div className="flex flex-col gap-2">
      <div
        role="progressbar"
        aria-label="Import"
        aria-valuenow={Math.round(share * 100)}
        className="h-1.5 overflow-hidden rounded-full bg-raised"
      >
        <div
          className="h-full rounded-full bg-accent-solid transition-[width] duration-500 motion-safe:animate-pulse"
          style={{ width: `${Math.max(3, share * 100)}%` }}
        />
      </div>
      <p className="text-muted text-xs tabular-nums">
        {!report && "Starting…"}
        {reading &&
          `Read ${formatBytes(report.bytesRead)} of ${formatBytes(report.bytesTotal)}: ${plural(report.calls, "call")} so far.`}
        {report &&
          !reading &&
          `Looking for mistakes in ${plural(report.calls, "call")}, and proposing rules…`}
      </p>
      {report?.unattended && <Notice tone="warn">{NO_WORKER}</Notice>}
    </div>
  );
}
