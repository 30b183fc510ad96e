import { shorten } from "@/lib/diagnose/title.ts";
import { plural } from "@/lib/plural.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import { COVERING_SHARE } from "@/lib/services/patterns/transition.ts";
import { asEdited, pendingOf } from "@/lib/services/rules/state.ts";
import { plainText } from "../ui/format.ts";
import { assignPatterns, decideRules, type Review, reviewPatterns } from "./changes.ts";
import type { Deed, ReviewList, ReviewState } from "./controller.ts";
import { visible } from "./queue.ts";

/** The reviews under which a row stays in each list. */
const STAYS: Record<ReviewList, Review["review"][]> = {
  inbox: ["new"],
  mine: ["new", "open"],
  open: ["open"],
  snoozed: ["snoozed"],
  dismissed: ["dismissed"],
  recommended: ["new", "open"],
};

const idsOf = (rows: { id: string }[]): string[] => [...new Set(rows.map(({ id }) => id))];
const patternsOf = (items: ReviewItem[]): PatternView[] => items.flatMap(({ pattern }) => pattern ?? []);

/** The rules that await a decision, on themselves or on an edit. */
export const proposedOf = (item: ReviewItem): RuleView[] => item.rules.filter(pendingOf);
export const isRecommended = (rule: RuleView): boolean => asEdited(rule).recommended;
export const pickKey = (item: ReviewItem, rule: RuleView): string => `${item.id} ${rule.id}`;

/** The rules that Approve takes: those recommended, or else the safest, unless the user has picked others. */
export function pickedOf(item: ReviewItem, picks: ReviewState["picks"]): RuleView[] {
  const proposed = proposedOf(item);
  const usual = (rule: RuleView): boolean =>
    proposed.some(isRecommended) ? isRecommended(rule) : rule === proposed[0];
  return proposed.filter((rule) => picks[pickKey(item, rule)] ?? usual(rule));
}

export function nameOf(items: ReviewItem[]): string {
  const [only, ...others] = patternsOf(items);
  if (!only || others.length > 0) return plural(items.length, "pattern");
  return plainText(
    [...new Set([only.tool, only.command, shorten(only.token || only.param)])].filter(Boolean).join(" "),
  );
}

function ruleNames(rules: RuleView[]): string {
  const count = idsOf(rules).length;
  return count === 1 && rules[0] ? plainText(asEdited(rules[0]).summary) : plural(count, "rule");
}

/** As the server will have it, since the next key names it as the version that was seen. */
const reviewed = (pattern: PatternView, next: Review): PatternView => ({
  ...pattern,
  review: next.review,
  status: next.review,
  snoozedUntil: "until" in next ? new Date(next.until) : null,
  snoozedToCount: "count" in next ? pattern.total + next.count : null,
  dismissReason: "reason" in next ? next.reason : null,
});

function covers(ids: string[], item: ReviewItem): boolean {
  const shares = item.rules.flatMap((rule) => (ids.includes(rule.id) ? rule.patterns : []));
  return shares.reduce((sum, { id, share }) => sum + (id === item.id ? share : 0), 0) > COVERING_SHARE;
}

/** Null where no row has a rule to decide on. Rows that have none are left as they are. */
export function decideDeed(
  verb: "approve" | "decline",
  chosen: ReviewItem[],
  list: ReviewList,
  state: ReviewState,
): Deed | null {
  const approving = verb === "approve";
  const rulesOf = (item: ReviewItem): RuleView[] =>
    approving ? pickedOf(item, state.picks) : proposedOf(item);
  const items = chosen.filter((item) => rulesOf(item).length > 0);
  if (items.length === 0) return null;
  const rules = items.flatMap(rulesOf);
  const ids = idsOf(rules);
  const deed = {
    done: `${approving ? "Approved" : "Declined"} ${ruleNames(rules)}`,
    items,
    rules: { seen: rules, move: verb },
  };
  if (list === "recommended") return { ...deed, change: decideRules(verb, rules), leaving: ids };
  // One rule can cover other rows too. They go now, and not from under the cursor a moment later.
  const covered =
    approving && list !== "dismissed" ? visible(state.queue).filter((item) => covers(ids, item)) : [];
  // A decision on a rule never takes back a dismissal or a snooze.
  const setAside = list === "dismissed" || list === "snoozed";
  const leaving = idsOf([...(setAside || STAYS[list].includes("open") ? [] : items), ...covered]);
  const opened = setAside ? [] : idsOf(items).filter((id) => !idsOf(covered).includes(id));
  const others = leaving.filter((id) => !idsOf(items).includes(id)).length;
  return {
    ...deed,
    done: others > 0 ? `${deed.done}, which also covers ${plural(others, "other pattern")}` : deed.done,
    change: decideRules(verb, rules, opened),
    pattern: (pattern) => (opened.includes(pattern.id) ? reviewed(pattern, { review: "open" }) : pattern),
    leaving,
  };
}

export const REVIEW_WORDS = {
  new: "Marked as new",
  open: "Kept open",
  snoozed: "Snoozed",
  dismissed: "Dismissed",
};

export function reviewDeed(next: Review, items: ReviewItem[], list: ReviewList): Deed {
  return {
    done: `${REVIEW_WORDS[next.review]}: ${nameOf(items)}`,
    change: reviewPatterns(patternsOf(items), next),
    items,
    pattern: (pattern) => reviewed(pattern, next),
    leaving: STAYS[list].includes(next.review) ? [] : idsOf(items),
  };
}

export function assignDeed(assignee: string | null, items: ReviewItem[], list: ReviewList, me: string): Deed {
  return {
    done: `Assigned to ${assignee ?? "nobody"}: ${nameOf(items)}`,
    change: assignPatterns(patternsOf(items), assignee),
    items,
    pattern: (pattern) => ({ ...pattern, assignee }),
    leaving: list === "mine" && assignee !== me ? idsOf(items) : [],
  };
}
