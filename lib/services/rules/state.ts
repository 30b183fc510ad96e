export const RULE_STATUSES = ["proposed", "approved", "declined", "retired"] as const;
export const EDIT_STATUSES = ["proposed", "declined"] as const;

/** All that people decide about a rule. It is also the version that a change is based on. */
export interface RuleState {
  status: (typeof RULE_STATUSES)[number];
  /** For an approved rule, the one in force. */
  revision: number;
  /** Only an approved rule has one: any other has nothing in force, and takes a new revision at once. */
  edit: { revision: number; status: (typeof EDIT_STATUSES)[number] } | null;
}

export type Move = "approve" | "decline" | "retire" | "reopen";

export const stateOf = ({ status, revision, edit }: RuleState): RuleState => ({
  status,
  revision,
  edit: edit && { revision: edit.revision, status: edit.status },
});

export const sameState = (a: RuleState, b: RuleState): boolean =>
  JSON.stringify(stateOf(a)) === JSON.stringify(stateOf(b));

/** The rule as it would be with its edit in place of what is in force. */
export const asEdited = <Rule extends RuleState>(rule: Rule): Rule => ({ ...rule, ...rule.edit });

/** What awaits a decision: the rule itself, or its edit. */
export function pendingOf<Rule extends RuleState>(rule: Rule): Rule | null {
  const latest = asEdited(rule);
  return latest.status === "proposed" ? latest : null;
}

/** Where there is an edit, every move but `retire` is about the edit. */
export function afterMove(move: Move, rule: RuleState): RuleState {
  const { revision, edit } = stateOf(rule);
  if (move === "retire") return { status: "retired", revision, edit: null };
  if (move === "approve")
    return edit?.status === "declined"
      ? stateOf(rule)
      : { status: "approved", revision: edit?.revision ?? revision, edit: null };
  const status = move === "decline" ? "declined" : "proposed";
  return edit ? { status: "approved", revision, edit: { ...edit, status } } : { status, revision, edit };
}

/** A new revision awaits approval, and meanwhile leaves in force what is. */
export function afterEdit(rule: RuleState | undefined, revision: number): RuleState {
  return rule?.status === "approved"
    ? { status: "approved", revision: rule.revision, edit: { revision, status: "proposed" } }
    : { status: "proposed", revision, edit: null };
}

/**
 * `held` is the rule's revision in the current release, and `wanted` in the one that comes back. The rule
 * follows, or the next release would bring back what this one takes away.
 */
export function afterRollback(
  rule: RuleState,
  held: number | undefined,
  wanted: number | undefined,
): RuleState {
  const { status, revision, edit } = stateOf(rule);
  const unchanged = { status, revision, edit };
  if (held === wanted) return unchanged;
  if (wanted === undefined) return status === "approved" ? afterMove("retire", rule) : unchanged;
  // Somebody has taken it out of force since it was released, which a rollback gives no reason to undo.
  if (held !== undefined && status !== "approved") return unchanged;
  // What no release has tried yet is still somebody's work, and waits for a decision again.
  const untried = revision !== held && (status === "approved" || status === "proposed");
  const displaced =
    revision === wanted || (!untried && revision !== held)
      ? null
      : { revision, status: untried ? ("proposed" as const) : ("declined" as const) };
  const kept = edit?.revision === wanted ? null : edit;
  return {
    status: "approved",
    revision: wanted,
    edit: kept?.status === "proposed" ? kept : (displaced ?? kept),
  };
}

/** `approved at revision 1, with revision 2 proposed`. */
export function describeState({ status, revision, edit }: RuleState): string {
  return `${status} at revision ${revision}${edit ? `, with revision ${edit.revision} ${edit.status}` : ""}`;
}
