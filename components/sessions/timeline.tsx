import clsx from "clsx";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { TimelineCall } from "@/lib/queries/session-timeline.ts";
import { Figure } from "../ui/figure.tsx";
import { CallRow } from "./call-row.tsx";

function Chain({ calls, sought }: { calls: TimelineCall[]; sought: number }): ReactNode {
  const mistakes = calls.flatMap((call) => call.mistakes);
  const fixed = mistakes.filter((mistake) => mistake.fixCallId !== null).length;
  const sum = (key: "retries" | "tokens"): number => mistakes.reduce((all, each) => all + each[key], 0);
  const outcome =
    fixed === mistakes.length ? "fixed after" : fixed > 0 ? `${fixed} fixed, in` : "no fix found in";
  const title = `${plural(mistakes.length, "mistake")}, ${outcome} ${plural(sum("retries"), "retry", "retries")}`;
  return (
    <li
      className={clsx(
        "my-1.5 overflow-clip rounded-md bg-canvas pb-1 shadow-[inset_2px_0] first:mt-0 last:mb-0",
        fixed === mistakes.length ? "shadow-good" : "shadow-bad",
      )}
    >
      <p className="pt-2 pb-0.5 pl-4 font-medium text-muted text-xs sm:pl-14.5">
        <Figure name="mistakes" value={mistakes.length} noun />, {outcome}{" "}
        <Figure name="retries" value={sum("retries")} noun />
        <span className="font-normal">
          {" · "}
          <Figure
            name="tokens"
            value={sum("tokens")}
            estimated={mistakes.some((each) => each.estimated)}
            noun
          />{" "}
          wasted
        </span>
      </p>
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
