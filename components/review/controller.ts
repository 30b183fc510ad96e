import { messageOf } from "@/lib/errors.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import type { TriageTab } from "@/lib/queries/triage-counts.ts";
import { asEdited } from "@/lib/services/rules/state.ts";
import { createStore } from "../ui/store.ts";
import { toast } from "../ui/toast.tsx";
import type { Change } from "./changes.ts";
import { send } from "./outbox.ts";
import type { Question } from "./prompt.tsx";
import { clear, focusOn, merge, move, type Queue, restore, startQueue } from "./queue.ts";

export type ReviewList = TriageTab | "recommended";

export interface ReviewState {
  queue: Queue<ReviewItem>;
  /** Where the user ticked or unticked one of a pattern's rules, by item and rule. */
  picks: Record<string, boolean>;
  /** The rows are fixed when the question is asked. */
  asking: { question: Question; items: ReviewItem[] } | null;
}

/** One key's work. */
export interface Deed {
  /** The toast. */
  done: string;
  change: Change;
  items: ReviewItem[];
  /** The rows that no longer belong in the list. */
  leaving: string[];
  /** What to show until the server has answered. */
  pattern?(pattern: PatternView): PatternView;
  rules?: { seen: RuleView[]; move: "approve" | "decline" };
}

export interface Controller {
  use(): ReviewState;
  /** Keys read the state here, never from a render, which a fast second key could overtake. */
  get(): ReviewState;
  set(changes: Partial<ReviewState>): void;
  update(step: (queue: Queue<ReviewItem>) => Queue<ReviewItem>): void;
  receive(items: ReviewItem[]): void;
  perform(deed: Deed): void;
}

function decided(rule: RuleView, move: "approve" | "decline"): RuleView {
  if (move === "approve") return { ...asEdited(rule), status: "approved", edit: null };
  return rule.edit
    ? { ...rule, edit: { ...rule.edit, status: "declined" } }
    : { ...rule, status: "declined" };
}

function foresee(item: ReviewItem, { items, pattern, rules }: Deed): ReviewItem {
  const own = items.some((each) => each.pattern?.id === item.pattern?.id);
  return {
    ...item,
    pattern: own && item.pattern && pattern ? pattern(item.pattern) : item.pattern,
    rules: item.rules.map((rule) =>
      rules?.seen.some(({ id }) => id === rule.id) ? decided(rule, rules.move) : rule,
    ),
  };
}

function recall(item: ReviewItem, { items, rules }: Deed): ReviewItem {
  return {
    ...item,
    pattern: items.find((each) => each.pattern?.id === item.pattern?.id)?.pattern ?? item.pattern,
    rules: item.rules.map((rule) => rules?.seen.find(({ id }) => id === rule.id) ?? rule),
  };
}

/** `settled` runs whenever the server has answered a change. */
export function createController(items: ReviewItem[], focus: string | null, settled: () => void): Controller {
  const store = createStore<ReviewState>({ queue: startQueue(items, focus), picks: {}, asking: null });
  // A list that the server made before an undo lacks the row that came back.
  const held = new Set<string>();
  const set: Controller["set"] = (changes) => store.set({ ...store.get(), ...changes });
  const update: Controller["update"] = (step) => set({ queue: step(store.get().queue) });
  const complain = (error: unknown): void => toast(messageOf(error), { tone: "bad" });

  const takeBack = (deed: Deed): void => {
    for (const id of deed.leaving) held.add(id);
    update((queue) =>
      restore({ ...queue, items: queue.items.map((item) => recall(item, deed)) }, deed.leaving),
    );
  };

  const perform = (deed: Deed): void => {
    update((queue) => {
      const stays = queue.checked.size === 0 && !deed.leaving.includes(queue.focus ?? "");
      const next = {
        ...queue,
        checked: new Set<string>(),
        items: queue.items.map((item) => foresee(item, deed)),
      };
      return clear(stays ? move(next, 1) : next, deed.leaving);
    });
    const worked = send(deed.change.apply).then(
      () => true,
      (error: unknown) => {
        takeBack(deed);
        complain(error);
        return false;
      },
    );
    worked.then(settled);
    const undo = (): void => {
      takeBack(deed);
      update((queue) => focusOn(queue, deed.items[0]?.id ?? null));
      send(async () => (await worked) && deed.change.revert())
        .catch(complain)
        .then(settled);
    };
    toast(deed.done, { undo });
  };

  return {
    use: store.use,
    get: store.get,
    set,
    update,
    perform,
    receive: (listed) => update((queue) => merge(queue, listed, held)),
  };
}
