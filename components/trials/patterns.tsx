import type { ReactNode } from "react";
import type { TrialPattern, TrialView } from "@/lib/queries/trial-view.ts";
import { projectOfTrial } from "@/lib/trials/runs.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { Figure, NONE } from "../ui/figure.tsx";
import { unfiltered } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { CELL } from "./figures.tsx";

interface Group {
  title: string;
  description: string;
  holds(pattern: TrialPattern): boolean;
}

const ALL: Group = { title: "Patterns", description: "The mistakes of this trial.", holds: () => true };
const CHANGES: Group[] = [
  { title: "New patterns", description: "Only in this trial.", holds: ({ before }) => before === 0 },
  {
    title: "Patterns that stayed",
    description: "In both trials.",
    holds: ({ before, after }) => before > 0 && after > 0,
  },
  {
    title: "Patterns that went",
    description: "Only in the other: now absorbed, refused by a rule, or not made again.",
    holds: ({ after }) => after === 0,
  },
];

function Mistakes({ pattern, trial, count }: { pattern: string; trial: string; count: number }): ReactNode {
  return (
    <td className={CELL}>
      {count === 0 ? (
        NONE
      ) : (
        <Link href={unfiltered(`/patterns/${pattern}`, { project: projectOfTrial(trial) })} className="link">
          <Figure name="mistakes" value={count} noun />
        </Link>
      )}
    </td>
  );
}

export function PatternPanels({ trial, before, patterns }: TrialView): ReactNode {
  return (before ? CHANGES : [ALL]).map(({ title, description, holds }) => {
    const rows = patterns.filter(holds);
    if (rows.length === 0) return null;
    return (
      <Panel key={title} title={title} description={description} flush>
        <table className="w-full table-fixed">
          <thead className="sr-only">
            <tr>
              <th scope="col">Pattern</th>
              {before && <th scope="col">In the other trial</th>}
              <th scope="col">In this trial</th>
            </tr>
          </thead>
          <tbody className="divide-y">
            {rows.map((pattern) => (
              <tr key={pattern.id}>
                <th scope="row" className={`${CELL} wrap-anywhere font-normal`}>
                  <WrongRight pattern={pattern} />
                </th>
                {before && <Mistakes pattern={pattern.id} trial={before.id} count={pattern.before} />}
                <Mistakes pattern={pattern.id} trial={trial.id} count={pattern.after} />
              </tr>
            ))}
          </tbody>
        </table>
      </Panel>
    );
  });
}
