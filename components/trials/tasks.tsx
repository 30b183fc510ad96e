import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Act, TrialView } from "@/lib/queries/trial-view.ts";
import type { Trial, TrialRun } from "@/lib/services/trials/read.ts";
import { pairTasks, type TaskPair, tally } from "@/lib/trials/compare.ts";
import { describeRules, describeRun } from "@/lib/trials/runs.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Figure } from "../ui/figure.tsx";
import { plainText } from "../ui/format.ts";
import { unfiltered } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { capitalize } from "../ui/words.ts";
import { CELL } from "./figures.tsx";

type Pair = TaskPair<TrialRun>;

const sessionOf = (run: TrialRun): string => unfiltered(`/sessions/${run.sessionId}`, {});

function toneOf({ ending, passed }: TrialRun): Tone {
  if (passed !== null) return passed ? "good" : "bad";
  return ending === "finished" ? "neutral" : "warn";
}

function Runs({ runs }: { runs: TrialRun[] }): ReactNode {
  if (runs.length === 0) return <span className="text-muted">Not run</span>;
  return runs.map((run) => (
    <div
      key={`${run.task} ${run.repeat}`}
      className="flex flex-wrap items-center gap-x-2 not-first:pt-1 max-sm:[&>span]:h-auto max-sm:[&>span]:shrink max-sm:[&>span]:whitespace-normal"
    >
      <Badge tone={toneOf(run)}>{capitalize(describeRun(run))}</Badge>
      {run.calls === 0 ? (
        <span className="text-muted text-xs">No calls</span>
      ) : (
        <Link href={sessionOf(run)} className="link text-xs">
          <Figure name="calls" value={run.calls} noun />
          {(["failed", "absorbed"] as const).map(
            (name) =>
              run[name] > 0 && (
                <span key={name}>
                  , <Figure name={name} value={run[name]} /> {name}
                </span>
              ),
          )}
        </Link>
      )}
      {run.tokens !== null && <span className="text-muted text-xs">{plural(run.tokens, "token")}</span>}
    </div>
  ));
}

function passes(runs: TrialRun[]): string {
  const { passed, checked } = tally(runs);
  return `${passed} of ${checked}`;
}

/** Comes before any figure, since a wrong answer makes the figures look better. */
export function BrokenTasks({ trial, before: other, acts }: TrialView): ReactNode {
  const broken = pairTasks(other?.runs ?? [], trial.runs).filter(
    ({ change }) => change === "broke" || change === "unfinished",
  );
  if (broken.length === 0) return null;
  const actsIn = (runs: TrialRun[]): Act[] =>
    acts.filter((act) => runs.some((run) => run.sessionId === act.sessionId));
  const ruled = broken.some(({ after }) => actsIn(after).length > 0);
  return (
    <Notice tone="bad">
      <p className="font-medium">
        {plural(broken.length, "task")} passed before and {broken.length === 1 ? "fails" : "fail"} under{" "}
        {describeRules(trial)}.{ruled && " A rule may be giving a wrong answer."}
      </p>
      <ul className="mt-1">
        {broken.map(({ key, title, before, after, change }) => {
          const shown = after.find((run) => !run.passed && run.calls > 0);
          return (
            <li key={key}>
              “{plainText(title)}”: passed {passes(before)}, now{" "}
              {change === "broke" ? passes(after) : "no run finished"}.{" "}
              {shown && (
                <Link href={sessionOf(shown)} className="underline">
                  See its calls
                </Link>
              )}
              {[...new Map(actsIn(after).map((act) => [act.ruleId, act])).values()].map(
                ({ ruleId, note }) => (
                  <p key={ruleId} className="pl-3 text-xs">
                    <Link href={`/rules/${ruleId}`} className="underline">
                      A rule acted
                    </Link>
                    : <span className="font-mono">{plainText(note).slice(0, 200)}</span>
                  </p>
                ),
              )}
            </li>
          );
        })}
      </ul>
    </Notice>
  );
}

export function TasksPanel({ pairs, sides }: { pairs: Pair[]; sides: Trial[] }): ReactNode {
  if (pairs.length === 0) return null;
  return (
    <Panel title="Tasks" flush>
      <table id="tasks" className="w-full table-fixed">
        <thead>
          <tr className="text-muted text-xs">
            <th scope="col" className={`${CELL} font-medium`}>
              Task
            </th>
            {sides.map((side) => (
              <th key={side.id} scope="col" className={`${CELL} font-medium`}>
                {capitalize(describeRules(side))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pairs.map(({ key, title, before, after }) => (
            <tr key={key} className="border-t">
              <th scope="row" className={`${CELL} wrap-anywhere font-normal`}>
                {plainText(title)}
              </th>
              {sides.length > 1 && (
                <td className={CELL}>
                  <Runs runs={before} />
                </td>
              )}
              <td className={CELL}>
                <Runs runs={after} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
