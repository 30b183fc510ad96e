import { api } from "@/lib/api/client.ts";
import type { Category } from "@/lib/diagnose/mistake.ts";
import { SanchoError } from "@/lib/errors.ts";
import type { CatalogRow } from "@/lib/queries/catalog-list.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { SeenPattern } from "@/lib/services/patterns/state.ts";
import { type Move, type RuleState, stateOf } from "@/lib/services/rules/state.ts";
import type { Snooze } from "./choices.ts";

/** A request to the server, and the one that takes it back. Either is safe to send again. */
export interface Change {
  id: string;
  apply(): Promise<unknown>;
  revert(): Promise<unknown>;
}

export type Review =
  { review: "new" | "open" } | { review: "dismissed"; reason: string } | ({ review: "snoozed" } & Snooze);

export type SeenRule = RuleState & { id: string };

// Not `randomUUID`, which a page served over plain HTTP lacks.
export const newChangeId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function undoChanges(changes: string[]): Promise<void> {
  if (!(await api("POST /undo", { changes })).changed)
    throw new SanchoError("conflict", "There is nothing to undo: it was so already, before you asked.");
}

export function named(send: (change: string) => Promise<unknown>): Change {
  const id = newChangeId();
  return { id, apply: () => send(id), revert: () => undoChanges([id]) };
}

function based<Row extends { id: string }, Seen>(rows: Row[], read: (row: Row) => Seen) {
  const seen = Object.fromEntries(rows.map((row) => [row.id, read(row)]));
  return { ids: Object.keys(seen), seen };
}

const reviewOf = (pattern: CatalogRow & Partial<PatternView>): SeenPattern => ({
  review: pattern.review,
  snoozedUntil: pattern.snoozedUntil?.toISOString() ?? null,
  snoozedToCount: pattern.snoozedToCount,
  dismissReason: pattern.dismissReason,
});

export const reviewPatterns = (patterns: CatalogRow[], next: Review): Change =>
  named((change) => api("POST /patterns/review", { ...based(patterns, reviewOf), ...next, change }));

export const assignPatterns = (patterns: PatternView[], assignee: string | null): Change =>
  named((change) =>
    api("POST /patterns/assign", {
      ...based(patterns, (seen) => ({ assignee: seen.assignee })),
      assignee,
      change,
    }),
  );

export const categorisePatterns = (patterns: CatalogRow[], category: Category | null): Change =>
  named((change) =>
    api("POST /patterns/categorise", {
      ...based(patterns, ({ categoryOverride }) => ({ categoryOverride })),
      category,
      change,
    }),
  );

/** `keepOpen` are patterns that leave the inbox with the decision. */
export const decideRules = (move: Move, rules: SeenRule[], keepOpen: string[] = []): Change =>
  named((change) => api(`POST /rules/${move}`, { ...based(rules, stateOf), keepOpen, change }));
