import { api } from "@/lib/api/client.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { Snooze } from "./choices.ts";

/** A request to the server, and the one that takes it back. */
export interface Change {
  apply(): Promise<unknown>;
  revert(): Promise<unknown>;
}

export type Review =
  { review: "new" | "open" } | { review: "dismissed"; reason: string } | ({ review: "snoozed" } & Snooze);

function reviewOf({ review, snoozedUntil, snoozedToCount, total, dismissReason }: PatternView): Review {
  if (review === "dismissed") return { review, reason: dismissReason ?? "" };
  if (review !== "snoozed") return { review };
  if (snoozedToCount !== null) return { review, count: Math.max(1, snoozedToCount - total) };
  return snoozedUntil && snoozedUntil > new Date()
    ? { review, until: snoozedUntil.toISOString() }
    : { review: "open" };
}

/** One request for each distinct earlier state. */
async function putBack<State>(
  patterns: PatternView[],
  stateOf: (pattern: PatternView) => State,
  put: (ids: string[], state: State) => Promise<unknown>,
): Promise<void> {
  const groups = new Map<string, { state: State; ids: string[] }>();
  for (const pattern of patterns) {
    const state = stateOf(pattern);
    const key = JSON.stringify(state);
    groups.set(key, { state, ids: [...(groups.get(key)?.ids ?? []), pattern.id] });
  }
  for (const { ids, state } of groups.values()) await put(ids, state);
}

function patternChange<State>(
  patterns: PatternView[],
  next: State,
  stateOf: (pattern: PatternView) => State,
  put: (ids: string[], state: State) => Promise<unknown>,
): Change {
  return { apply: () => putBack(patterns, () => next, put), revert: () => putBack(patterns, stateOf, put) };
}

export const reviewPatterns = (patterns: PatternView[], next: Review): Change =>
  patternChange(patterns, next, reviewOf, (ids, review) => api("POST /patterns/review", { ids, ...review }));

export const assignPatterns = (patterns: PatternView[], next: string | null): Change =>
  patternChange(
    patterns,
    next,
    ({ assignee }) => assignee,
    (ids, assignee) => api("POST /patterns/assign", { ids, assignee }),
  );

export function decideRules(
  verb: "approve" | "decline" | "retire",
  rules: { id: string; revision: number }[],
): Change {
  const ids = [...new Set(rules.map(({ id }) => id))];
  // Naming the revisions keeps an approval from reaching an edit that the approver has not seen.
  const revisions = Object.fromEntries(rules.map(({ id, revision }) => [id, revision]));
  return {
    apply: () =>
      verb === "approve"
        ? api("POST /rules/approve", { ids, revisions })
        : api(`POST /rules/${verb}`, { ids }),
    revert: () => api("POST /rules/reopen", { ids }),
  };
}

export const both = (first: Change, second: Change): Change => ({
  apply: () => first.apply().then(second.apply),
  revert: () => first.revert().then(second.revert),
});
