"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import type { ReviewQueue } from "@/lib/queries/review-queue.ts";
import { useAddress } from "../ui/history.ts";
import { isOutdated } from "../ui/refresh.tsx";
import { type Controller, createController } from "./controller.ts";
import { unsent } from "./outbox.ts";
import { focusOn } from "./queue.ts";

/** The screen's state, kept in step with the server's list, the address and the back button. */
export function useController({ items, total }: ReviewQueue): Controller {
  const params = useSearchParams();
  const [controller] = useState(() => {
    const listed = items.some(({ id }) => id === params.get("selected"));
    return createController(
      { items, total },
      params.get(listed ? "selected" : "next"),
      params.has("selected"),
    );
  });
  useEffect(() => {
    // A list from before a change would take that change back on the screen, and another will follow.
    if (unsent.get() === 0 && !isOutdated()) controller.receive({ items, total });
  }, [controller, items, total]);

  const { queue, reading } = controller.use();
  useAddress({ selected: reading ? queue.focus : null, next: null });
  useEffect(() => {
    const follow = (): void => {
      const selected = new URLSearchParams(location.search).get("selected");
      controller.set({ queue: focusOn(controller.get().queue, selected), reading: selected !== null });
    };
    window.addEventListener("popstate", follow);
    return () => window.removeEventListener("popstate", follow);
  }, [controller]);
  return controller;
}
