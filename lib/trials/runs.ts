/** How a run ended. Only a finished one is checked; the others say nothing of the task. */
export const ENDINGS = [
  "finished",
  "timed_out",
  "too_many_calls",
  "crashed",
  "setup_failed",
  "interrupted",
] as const;
export type Ending = (typeof ENDINGS)[number];

const ENDING_WORDS: Record<Ending, string> = {
  finished: "finished",
  timed_out: "timed out",
  too_many_calls: "stopped at the call limit",
  crashed: "agent crashed",
  setup_failed: "setup failed",
  interrupted: "interrupted",
};

export const describeRun = ({ ending, passed }: { ending: Ending; passed: boolean | null }): string =>
  passed === null ? ENDING_WORDS[ending] : passed ? "passed" : "failed its check";

export function describeRules({ rules, release }: { rules: string; release: number | null }): string {
  return rules === "none"
    ? "no rules"
    : rules === "draft"
      ? `the draft of release ${release}`
      : `release ${release}`;
}

/** A trial's calls have this and its id as their project, which every rollup and filter already knows. */
export const TRIAL_PROJECT = "trial:";
/** As a filter's project: the calls of any trial, and of none. */
export const ANY_TRIAL = `${TRIAL_PROJECT}any`;
export const NO_TRIAL = `${TRIAL_PROJECT}none`;
/** The era of a trial's calls, which is no release's, so that no release's figures count them. */
export const TRIAL_ERA = -1;

export const projectOfTrial = (id: string): string => TRIAL_PROJECT + id;
export const trialOfProject = (project: string | null): string | null =>
  project?.startsWith(TRIAL_PROJECT) ? project.slice(TRIAL_PROJECT.length) : null;
