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
  /** The same without its check, for a person who has been told what changed and still means it. */
  overrule?: Change;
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

function patternChange<Row extends { id: string }>(
  patterns: Row[],
  read: (pattern: Row) => SeenPattern,
  send: (input: { ids: string[]; seen?: Record<string, SeenPattern>; change: string }) => Promise<unknown>,
): Change {
  const { ids, seen } = based(patterns, read);
  return {
    ...named((change) => send({ ids, seen, change })),
    overrule: named((change) => send({ ids, change })),
  };
}

export const reviewPatterns = (patterns: CatalogRow[], next: Review): Change =>
  patternChange(patterns, reviewOf, (input) => api("POST /patterns/review", { ...input, ...next }));

export const assignPatterns = (patterns: PatternView[], next: string | null): Change =>
  patternChange(
    patterns,
    ({ assignee }) => ({ assignee }),
    (input) => api("POST /patterns/assign", { ...input, assignee: next }),
  );

export const categorisePatterns = (patterns: CatalogRow[], category: Category | null): Change =>
  patternChange(
    patterns,
    ({ categoryOverride }) => ({ categoryOverride }),
    (input) => api("POST /patterns/categorise", { ...input, category }),
  );

export const mergePatterns = (patterns: CatalogRow[], into: string): Change =>
  patternChange(
    patterns,
    () => ({ mergedIntoId: null }),
    (input) => api("POST /patterns/merge", { ...input, into }),
  );

/** `keepOpen` are patterns that leave the inbox with the decision. */
export const decideRules = (move: Move, rules: SeenRule[], keepOpen: string[] = []): Change =>
  named((change) => api(`POST /rules/${move}`, { ...based(rules, stateOf), keepOpen, change }));
