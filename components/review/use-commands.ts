"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef, useTransition } from "react";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import { href, keepFilter } from "../ui/href.ts";
import { toast } from "../ui/toast.tsx";
import { type Hotkey, useHotkeys } from "../ui/use-hotkeys.ts";
import type { Controller, ReviewList } from "./controller.ts";
import { decideDeed, pickedOf, pickKey, proposedOf, reviewDeed } from "./deeds.ts";
import type { Question } from "./prompt.tsx";
import { check, clear, move, targets, visible } from "./queue.ts";
import type { Rights } from "./rights.ts";

export type Commands = Record<
  "approve" | "decline" | "edit" | "keep" | "approveAll" | Question,
  () => void
> & {
  pick(place: number): void;
};

const PLACES = [1, 2, 3, 4, 5];

/** What the buttons do, bound to keys as well. */
export function useCommands(controller: Controller, list: ReviewList, may: Rights): Commands {
  const router = useRouter();
  const { get, update, perform } = controller;
  const focused = (): ReviewItem | undefined => get().queue.items.find(({ id }) => id === get().queue.focus);
  // What is typed ahead for the next page must not decide on rows of this one.
  const leaving = useRef(false);
  const [navigating, navigate] = useTransition();
  useEffect(() => {
    leaving.current = navigating;
  }, [navigating]);
  const go = (path: string): void => {
    leaving.current = true;
    navigate(() => router.push(keepFilter(path, new URLSearchParams(location.search))));
  };
  const withPatterns = (): ReviewItem[] => targets(get().queue).filter(({ pattern }) => pattern);

  const decide = (verb: "approve" | "decline", items = targets(get().queue)): void => {
    const deed = decideDeed(verb, items, list, get());
    if (deed) perform(deed);
    else if (items.length > 0)
      toast(`There is no rule to ${verb}. Write one, or keep the pattern open.`, { tone: "bad" });
  };
  const ask = (question: Question) => (): void => {
    const items = withPatterns();
    if (items.length > 0) controller.set({ asking: { question, items } });
  };
  const commands: Commands = {
    approve: () => decide("approve"),
    decline: () => decide("decline"),
    approveAll: () => decide("approve", visible(get().queue)),
    snooze: ask("snooze"),
    assign: ask("assign"),
    dismiss: ask("dismiss"),
    keep: () => withPatterns().length > 0 && perform(reviewDeed({ review: "open" }, withPatterns(), list)),
    edit(): void {
      const item = focused();
      if (!item) return;
      const rule = pickedOf(item, get().picks)[0] ?? proposedOf(item)[0];
      // An approved edit takes the row off the list, and focus should then go on to the next.
      const next = clear(get().queue, [item.id]).focus;
      const back = href(location.pathname, { selected: item.id, next }, location.search);
      go(rule ? href(`/rules/${rule.id}/edit`, { back }) : href("/rules/new", { pattern: item.id, back }));
    },
    pick(place): void {
      const item = focused();
      const rule = item && proposedOf(item)[place];
      if (!rule || proposedOf(item).length < 2) return;
      const { picks } = get();
      controller.set({ picks: { ...picks, [pickKey(item, rule)]: !pickedOf(item, picks).includes(rule) } });
    },
  };

  const toggle = (): void =>
    update((queue) => (queue.focus ? check(queue, [queue.focus], !queue.checked.has(queue.focus)) : queue));
  const extend = (step: number) => (): void =>
    update((queue) => {
      const next = move(queue, step);
      return check(
        next,
        [queue.focus, next.focus].flatMap((id) => id ?? []),
        true,
      );
    });
  const checkAll = (on: boolean) => (): void =>
    update((queue) =>
      check(
        queue,
        visible(queue).map(({ id }) => id),
        on,
      ),
    );
  const openPattern = (): void => {
    const pattern = focused()?.pattern;
    if (pattern) go(`/patterns/${pattern.id}`);
  };
  const hotkeys: Hotkey[] = [
    { keys: "j", label: "Next", run: () => update((queue) => move(queue, 1)) },
    { keys: "k", label: "Previous", run: () => update((queue) => move(queue, -1)) },
    ...(may.decide
      ? [
          { keys: "a", label: "Approve", run: commands.approve },
          { keys: "d", label: "Decline", run: commands.decline },
          list === "recommended"
            ? [{ keys: "shift+a", label: "Approve all", run: commands.approveAll }]
            : PLACES.map((place) => ({
                keys: String(place),
                label: `Tick or untick rule ${place}`,
                run: () => commands.pick(place - 1),
              })),
        ].flat()
      : []),
    ...(may.triage
      ? [
          { keys: "e", label: "Edit the rule, or write one", run: commands.edit },
          ...(list === "recommended" ? [] : [{ keys: "o", label: "Keep open", run: commands.keep }]),
          { keys: "s", label: "Snooze", run: commands.snooze },
          { keys: "i", label: "Assign", run: commands.assign },
          { keys: "m", label: "Dismiss", run: commands.dismiss },
        ]
      : []),
    { keys: "Enter", label: "Open the pattern", run: openPattern },
    { keys: "x", label: "Select", run: toggle },
    { keys: "shift+j", label: "Select downwards", run: extend(1) },
    { keys: "shift+k", label: "Select upwards", run: extend(-1) },
    { keys: "shift+x", label: "Select all that are loaded", run: checkAll(true) },
    { keys: "Escape", label: "Select none", run: checkAll(false) },
  ];
  useHotkeys(
    "Review",
    hotkeys.map((hotkey) => ({ ...hotkey, run: () => leaving.current || hotkey.run() })),
  );
  return commands;
}
