"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import { type Controller, createController } from "./controller.ts";
import { unsent } from "./outbox.ts";
import { focusOn } from "./queue.ts";

const QUIET_MS = 350;

const selectedNow = (): string | null => new URLSearchParams(location.search).get("selected");

/** The screen's state, kept in step with the server's list and the back button. */
export function useController(items: ReviewItem[]): Controller {
  const router = useRouter();
  const params = useSearchParams();
  const [controller] = useState(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const listed = items.some(({ id }) => id === params.get("selected"));
    return createController(items, params.get(listed ? "selected" : "next"), () => {
      clearTimeout(timer);
      timer = setTimeout(() => unsent.get() === 0 && router.refresh(), QUIET_MS);
    });
  });
  useEffect(() => {
    // With changes on their way this list is already old, and another will follow.
    if (unsent.get() === 0) controller.receive(items);
  }, [controller, items]);
  useEffect(() => {
    const follow = (): void => controller.update((queue) => focusOn(queue, selectedNow()));
    window.addEventListener("popstate", follow);
    return () => window.removeEventListener("popstate", follow);
  }, [controller]);
  return controller;
}
