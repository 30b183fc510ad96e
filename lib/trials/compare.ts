import { groupBy } from "../memo.ts";

interface Run {
  /** A digest of the prompt and the check, so that trials of an edited file compare only what stayed the same. */
  taskKey: string;
  title: string;
  passed: boolean | null;
  ending: string;
}

export interface TaskPair<R> {
  key: string;
  title: string;
  before: R[];
  after: R[];
  /** `unfinished`: it passed before, and no run of it came as far as its check. */
  change: "broke" | "unfinished" | "mended" | null;
}

export function tally(runs: Pick<Run, "passed">[]): { passed: number; checked: number } {
  const checked = runs.filter(({ passed }) => passed !== null);
  return { passed: checked.filter(({ passed }) => passed).length, checked: checked.length };
}

function changeOf(before: Run[], after: Run[]): TaskPair<Run>["change"] {
  const [was, is] = [tally(before), tally(after)];
  const tried = after.some(({ ending }) => ending !== "interrupted");
  if (is.checked === 0) return was.passed > 0 && tried ? "unfinished" : null;
  const [share, earlier] = [is.passed / is.checked, was.passed / was.checked];
  return share < earlier ? "broke" : share > earlier ? "mended" : null;
}

const FIRST = ["broke", "unfinished", "mended", null];

/** Two trials task by task, those that pass less often than before first. */
export function pairTasks<R extends Run>(before: R[], after: R[]): TaskPair<R>[] {
  const [earlier, later] = [before, after].map((runs) => groupBy(runs, ({ taskKey }) => taskKey));
  return [...groupBy([...after, ...before], ({ taskKey }) => taskKey)]
    .map(([key, [first]]) => {
      const [was = [], is = []] = [earlier?.get(key), later?.get(key)];
      return { key, title: first?.title ?? "", before: was, after: is, change: changeOf(was, is) };
    })
    .sort((a, b) => FIRST.indexOf(a.change) - FIRST.indexOf(b.change));
}
