import { Fragment, type ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { changeBetween, FEWEST_CALLS, type Proportion, proportion } from "@/lib/queries/proportion.ts";
import { ALONE } from "@/lib/queries/trial-view.ts";
import type { Trial } from "@/lib/services/trials/read.ts";
import { describeRules } from "@/lib/trials/runs.ts";
import { Badge } from "../ui/badge.tsx";
import { Figure, NONE } from "../ui/figure.tsx";
import { FIGURES } from "../ui/figures.ts";
import { formatCompact, formatCount, formatPercent, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { capitalize } from "../ui/words.ts";

export const CELL = "px-2.5 py-2 text-left align-top first:pl-4 last:pr-4";

const rateOf = ({ failed, calls }: Trial): Proportion => proportion(failed, calls);

interface Row {
  label: string;
  meaning: string;
  /** The figure and its note; null where it is not known. */
  of(trial: Trial): [ReactNode, ReactNode?] | null;
}

const ROWS: Row[] = [
  {
    label: "Failure rate",
    meaning: "Calls that failed or that a rule refused, with the 95% interval.",
    of(trial) {
      const { part, whole, share, low, high } = rateOf(trial);
      const interval = `${formatPercent(low)} to ${formatPercent(high)}`;
      return whole > 0
        ? [
            formatPercent(share),
            <Fragment key="note">
              <Figure name="failed" value={part} /> of <Figure name="calls" value={whole} noun /> ({interval})
            </Fragment>,
          ]
        : null;
    },
  },
  {
    ...FIGURES.absorbed,
    of: ({ absorbed, rules }) =>
      rules === "none" ? null : [<Figure key="figure" name="absorbed" value={absorbed} />],
  },
  {
    label: "Calls a task",
    meaning: "Over all runs that have ended.",
    of: ({ calls, ended }) => (ended > 0 ? [(calls / ended).toFixed(1), plural(ended, "run")] : null),
  },
  {
    label: "Tasks passed",
    meaning: "Of the runs whose check was run.",
    of: ({ tasksPassed, tasksChecked, unfinished }) => [
      tasksChecked > 0 ? `${tasksPassed} of ${tasksChecked}` : "None checked",
      unfinished > 0 ? `${plural(unfinished, "run")} did not finish` : undefined,
    ],
  },
  {
    label: "Tokens a task",
    meaning: "Read and written, over the runs for which the model or harness reported them.",
    of({ tokens, runs }) {
      const reported = runs.filter((run) => run.tokens !== null).length;
      return tokens === null ? null : [formatCompact(tokens / reported), `${formatCount(tokens)} in all`];
    },
  },
];

export function RateChange({ before, trial }: { before: Trial; trial: Trial }): ReactNode {
  const change = changeBetween(rateOf(before), rateOf(trial));
  if (change === "unclear") return <Badge>No clear change</Badge>;
  if (change === "too little data")
    return <Badge>Too little data: a verdict needs {FEWEST_CALLS} calls on each side</Badge>;
  return <Badge tone={change === "fell" ? "good" : "bad"}>The failure rate {change}</Badge>;
}

/** One trial's figures, or those of two side by side. Each opens its trial's runs, which add up to it. */
export function TrialFigures({ sides }: { sides: Trial[] }): ReactNode {
  return (
    <table className="w-full table-fixed">
      <thead>
        <tr>
          <th scope="col" className={CELL}>
            <span className="sr-only">Figure</span>
          </th>
          {sides.map((side) => (
            <th key={side.id} scope="col" className={`${CELL} wrap-anywhere font-medium`}>
              <Link href={`/trials/${side.id}`} className="link">
                {capitalize(describeRules(side))}
              </Link>
              <span className="block font-normal text-muted text-xs">
                <span className="font-mono">{side.id}</span> · {plainText(side.agent)}
                {side.dry && " · dry"}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ROWS.filter(({ of }) => sides.some(of)).map(({ label, meaning, of }) => (
          <tr key={label} className="border-t">
            <th scope="row" className={`${CELL} font-medium`}>
              {label}
              <span className="block font-normal text-muted text-xs max-sm:hidden">{meaning}</span>
            </th>
            {sides.map((side) => {
              const [figure, note] = of(side) ?? [];
              return (
                <td key={side.id} className={CELL}>
                  {figure ? (
                    <Link href={`/trials/${side.id}?against=${ALONE}#tasks`} className="group block">
                      <span className="font-semibold text-lg tabular-nums tracking-tight group-hover:underline">
                        {figure}
                      </span>
                      {note && <span className="block text-muted text-xs">{note}</span>}
                    </Link>
                  ) : (
                    NONE
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
