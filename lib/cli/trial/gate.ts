import { plural } from "../../plural.ts";
import { changeBetween, proportion } from "../../queries/proportion.ts";
import type { Trial } from "../../services/trials/read.ts";
import { pairTasks, tally } from "../../trials/compare.ts";
import { percent } from "../output.ts";

export const failureRate = ({ failed, calls }: Trial): string =>
  `${failed} of ${plural(calls, "call")}${calls > 0 ? ` (${percent(failed / calls)})` : ""}`;

function worseThan(before: Trial, trial: Trial): string[] {
  if (before.calls === 0) return [`${before.id} recorded no call, so there is nothing to compare with.`];
  const pairs = pairTasks(before.runs, trial.runs);
  const shared = pairs.some((pair) => tally(pair.before).checked > 0 && tally(pair.after).checked > 0);
  if (!shared && before.tasksChecked + trial.tasksChecked > 0)
    return [`No task was checked in both this trial and ${before.id}, with the same prompt and check.`];
  const tasks = pairs
    .filter(({ change }) => change === "broke")
    .map(({ title, ...sides }) => {
      const [was, is] = [sides.before, sides.after]
        .map(tally)
        .map(({ passed, checked }) => `${passed} of ${checked}`);
      return `“${title}” passed ${was} in ${before.id}, and ${is} now. A rule may give a wrong answer.`;
    });
  const [was, is] = [proportion(before.failed, before.calls), proportion(trial.failed, trial.calls)];
  const change = changeBetween(was, is);
  // With too few calls to tell a rise from chance, a gate must not wave it through.
  const rose = change === "rose" || (change === "too little data" && is.share > was.share);
  return rose ? [...tasks, `Failed calls rose from ${failureRate(before)} to ${failureRate(trial)}.`] : tasks;
}

/** Why the trial exits with 1. `maxFailed` is in percent. */
export function reasonsToFail(
  trial: Trial,
  maxFailed: number | undefined,
  before: Trial | undefined,
): string[] {
  if (maxFailed === undefined && !before)
    return trial.unfinished === trial.planned ? ["No run finished."] : [];
  const over = maxFailed !== undefined && trial.failed * 100 > maxFailed * trial.calls;
  return [
    ...(before ? worseThan(before, trial) : []),
    ...(over ? [`${failureRate(trial)} failed, more than ${maxFailed}%.`] : []),
    ...(trial.unfinished > 0
      ? [`${plural(trial.unfinished, "run")} did not finish, so the figures are not whole.`]
      : []),
    ...(trial.calls === 0 ? ["No call was recorded, so there is nothing to judge."] : []),
  ];
}
