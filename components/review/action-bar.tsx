"use client";

import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { pushParams } from "../ui/history.ts";
import { Kbd } from "../ui/kbd.tsx";
import type { Controller, ReviewList } from "./controller.ts";
import { pickedOf, proposedOf } from "./deeds.ts";
import { targets, visible } from "./queue.ts";
import type { Rights } from "./rights.ts";
import type { Commands } from "./use-commands.ts";

interface ActionBarProps {
  controller: Controller;
  commands: Commands;
  list: ReviewList;
  may: Rights;
}

export function ActionBar({ controller, commands, list, may }: ActionBarProps): ReactNode {
  const { queue, more, picks } = controller.use();
  const items = targets(queue);
  const bulk = queue.checked.size > 0;
  const back = (): void => {
    pushParams({ selected: null });
    controller.set({ reading: false });
  };
  const proposed = items.some((item) => proposedOf(item).length > 0);
  const picked = new Set(items.flatMap((item) => pickedOf(item, picks).map(({ id }) => id))).size;
  const button = (label: string, keys: string, run: () => void, variant?: "primary" | "ghost"): ReactNode => (
    <Button size="sm" variant={variant} aria-keyshortcuts={keys} onClick={run}>
      {label} <Kbd keys={keys} hint />
    </Button>
  );
  return (
    <fieldset
      aria-label="Decide"
      className="flex min-h-11 shrink-0 flex-wrap items-center gap-1.5 border-b px-4 py-2 lg:px-6"
    >
      <IconButton label="Back to the list" className="lg:hidden" onClick={back}>
        <ArrowLeft />
      </IconButton>
      {bulk && (
        <span className="pr-1 font-medium text-accent text-xs tabular-nums">
          {items.length} of {visible(queue).length + more} selected
        </span>
      )}
      {may.decide &&
        picked > 0 &&
        button(picked > 1 ? `Approve ${picked} rules` : "Approve", "a", commands.approve, "primary")}
      {may.triage &&
        !bulk &&
        (proposed
          ? button("Edit", "e", commands.edit)
          : button("Write a rule", "e", commands.edit, "primary"))}
      {may.decide && proposed && button("Decline", "d", commands.decline)}
      {may.triage && items.some(({ pattern }) => pattern) && (
        <div className="flex flex-wrap gap-0.5 sm:ml-auto">
          {list !== "recommended" && button("Keep open", "o", commands.keep, "ghost")}
          {button("Snooze", "s", commands.snooze, "ghost")}
          {button("Assign", "i", commands.assign, "ghost")}
          {button("Dismiss", "m", commands.dismiss, "ghost")}
        </div>
      )}
      {!may.triage && <span className="text-muted text-xs">You may read, but not decide.</span>}
    </fieldset>
  );
}
