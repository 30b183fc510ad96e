import clsx from "clsx";
import type { ReactNode } from "react";
import type { TimelineCall } from "@/lib/queries/session-timeline.ts";
import { plural } from "../ui/format.ts";
import { CallRow } from "./call-row.tsx";

function Chain({ calls, sought }: { calls: TimelineCall[]; sought: number }): ReactNode {
  const mistakes = calls.flatMap((call) => call.mistakes);
  const fixed = mistakes.filter((mistake) => mistake.fixCallId !== null).length;
  const retries = plural(calls.length - 1, "retry", "retries");
  const outcome =
    fixed === mistakes.length
      ? `fixed after ${retries}`
      : fixed > 0
        ? `${fixed} fixed, in ${retries}`
        : calls.length > 1
          ? `no fix found in ${retries}`
          : "no fix found";
  const title = `${plural(mistakes.length, "mistake")}, ${outcome}`;
  return (
    <li
      className={clsx(
        "my-1.5 overflow-clip rounded-md bg-canvas pb-1 shadow-[inset_2px_0] first:mt-0 last:mb-0",
        fixed === mistakes.length ? "shadow-good" : "shadow-bad",
      )}
    >
      <p className="pt-2 pb-0.5 pl-4 font-medium text-muted text-xs sm:pl-14.5">{title}</p>
      <ol aria-label={title}>
        {calls.map((call) => (
          <CallRow key={call.rowId} call={call} sought={call.rowId === sought} />
        ))}
      </ol>
    </li>
  );
}

/** Calls in order, with each retry chain gathered at its first mistake. */
export function Timeline({ entries, sought }: { entries: TimelineCall[][]; sought: number }): ReactNode {
  return (
    <ol aria-label="Timeline" className="overflow-clip rounded-lg border bg-panel p-1.5">
      {entries.map((calls) =>
        calls.some((call) => call.mistakes.length > 0) ? (
          <Chain key={calls[0]?.rowId} calls={calls} sought={sought} />
        ) : (
          calls.map((call) => <CallRow key={call.rowId} call={call} sought={call.rowId === sought} />)
        ),
      )}
    </ol>
  );
}
