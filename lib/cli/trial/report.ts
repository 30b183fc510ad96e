import { plural } from "../../plural.ts";
import { allPages } from "../../services/page.ts";
import type { Trial, TrialSummary } from "../../services/trials/read.ts";
import { describeRules, describeRun, ENDINGS } from "../../trials/runs.ts";
import { withBackend } from "../backend.ts";
import { plain, type Result, table } from "../output.ts";
import { failureRate } from "./gate.ts";

const passes = ({ tasksPassed, tasksChecked }: TrialSummary): string =>
  tasksChecked > 0 ? `${tasksPassed} of ${tasksChecked}` : "none checked";

function unfinished({ runs, planned }: Trial): string {
  const endings = ENDINGS.filter((ending) => ending !== "finished").map((ending): [number, string] => [
    runs.filter((run) => run.ending === ending).length,
    describeRun({ ending, passed: null }),
  ]);
  endings.push([planned - runs.length, "not started"]);
  return endings.flatMap(([number, words]) => (number > 0 ? `${number} ${words}` : [])).join(", ");
}

const FIGURES: Record<string, (trial: Trial) => string> = {
  "Failed calls": failureRate,
  Absorbed: ({ absorbed, rules }) => (rules === "none" ? "" : plural(absorbed, "call")),
  "Calls a task": ({ calls, ended }) => (ended > 0 ? (calls / ended).toFixed(1) : ""),
  "Tasks passed": passes,
  Tokens: ({ tokens }) => tokens?.toLocaleString("en") ?? "",
  "Not finished": unfinished,
};

export function describeTrial(trial: Trial, before?: Trial): string {
  const sides = before ? [before, trial] : [trial];
  const rows = Object.entries(FIGURES)
    .map(([label, figure]) => [label, ...sides.map(figure)])
    .filter(([, ...figures]) => figures.some(Boolean));
  const titles = sides.map((side) => plain(`${side.id}, ${describeRules(side)}${side.dry ? ", dry" : ""}`));
  return table(["Trial", ...titles], rows);
}

export async function listTrialsCommand(): Promise<Result> {
  const trials = await withBackend(({ api }) => allPages((page) => api("GET /trials", page)));
  if (trials.length === 0)
    return { value: [], text: "No trial has run yet; begin with `sancho trial init -- PROGRAM`." };
  const rows = trials.map((trial) => [
    ...[trial.id, trial.name, trial.tool, describeRules(trial), trial.status],
    ...[`${trial.failed} of ${trial.calls}`, passes(trial)],
  ]);
  return {
    value: trials,
    text: table(["id", "file", "tool", "rules", "status", "failed calls", "tasks passed"], rows),
  };
}
