import { createElement } from "react";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import type { ReviewItem, ReviewQueue } from "@/lib/queries/review-queue.ts";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import type { TriageTab } from "@/lib/queries/triage-counts.ts";
import { asEdited } from "@/lib/services/rules/state.ts";
import { isStale, Reason } from "../ui/failure.tsx";
import { createStore } from "../ui/store.ts";
import { toast } from "../ui/toast.tsx";
import type { Change } from "./changes.ts";
import { send } from "./outbox.ts";
import type { Question } from "./prompt.tsx";
import { clear, focusOn, merge, move, type Queue, restore, startQueue, visible } from "./queue.ts";

export type ReviewList = TriageTab | "recommended";

export interface ReviewState {
  queue: Queue<ReviewItem>;
  /** Rows that the server has not sent. */
  more: number;
  /** A row was chosen, so the address names it, and a narrow screen shows it in place of the list. */
  reading: boolean;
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
  receive(list: ReviewQueue): void;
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

export function createController(
  { items, total }: ReviewQueue,
  focus: string | null,
  reading: boolean,
): Controller {
  const store = createStore<ReviewState>({
    queue: startQueue(items, focus),
    more: total - items.length,
    reading,
    picks: {},
    asking: null,
  });
  const set: Controller["set"] = (changes) => store.set({ ...store.get(), ...changes });
  const update: Controller["update"] = (step) => {
    const before = store.get();
    const queue = step(before.queue);
    const moved = queue.focus !== before.queue.focus && queue.focus !== visible(queue)[0]?.id;
    set({ queue, reading: before.reading || moved });
  };
  const show = (deed: Deed): void =>
    update((queue) =>
      clear({ ...queue, items: queue.items.map((item) => foresee(item, deed)) }, deed.leaving),
    );
  const takeBack = (deed: Deed): void =>
    update((queue) =>
      restore({ ...queue, items: queue.items.map((item) => recall(item, deed)) }, deed.leaving),
    );

  const carryOut = (deed: Deed): void => {
    show(deed);
    let undone = false;
    const worked = send(deed.change.apply).then(
      () => true,
      (error: unknown) => {
        if (undone) return false;
        withdraw();
        takeBack(deed);
        const change = isStale(error) && deed.change.overrule;
        const action = change
          ? { label: "Do it anyway", run: () => carryOut({ ...deed, change }) }
          : undefined;
        toast(createElement(Reason, { error }), { tone: "bad", action });
        return false;
      },
    );
    const undo = (): void => {
      undone = true;
      takeBack(deed);
      update((queue) => focusOn(queue, deed.items[0]?.id ?? null));
      send(async () => (await worked) && deed.change.revert()).catch((error: unknown) => {
        show(deed);
        toast(createElement(Reason, { error }), { tone: "bad" });
      });
    };
    const withdraw = toast(deed.done, { undo });
  };

  return {
    use: store.use,
    get: store.get,
    set,
    update,
    perform(deed): void {
      update((queue) => {
        const stays = queue.checked.size === 0 && !deed.leaving.includes(queue.focus ?? "");
        return move({ ...queue, checked: new Set<string>() }, stays ? 1 : 0);
      });
      carryOut(deed);
    },
    receive: (list) =>
      set({ queue: merge(store.get().queue, list.items), more: list.total - list.items.length }),
  };
}
