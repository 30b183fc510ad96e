"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";
import { api } from "@/lib/api/client.ts";
import { createStore } from "./store.ts";

const wanted = createStore(false);
let outdated = false;

/** Asks for the page's data again. Call it when the server has just answered. */
export const refresh = (): void => wanted.set(true);

/** For any other time: a refresh that meets a sign-in page or a proxy's error takes the page's place. */
export const refreshIfReachable = (): Promise<void> => api("GET /status", {}).then(refresh, () => {});

/** Says that data which is on its way may be from before a change. */
export function outdate(): void {
  outdated = true;
}

export const isOutdated = (): boolean => outdated;

/** Runs one refresh at a time, so that whoever receives its data knows when it was asked for. */
export function Refresher(): null {
  const router = useRouter();
  const [running, start] = useTransition();
  const due = wanted.use() && !running;
  useEffect(() => {
    if (!due) return;
    // After the effects that take in the last one's data.
    const timer = setTimeout(() => {
      wanted.set(false);
      outdated = false;
      start(() => router.refresh());
    });
    return () => clearTimeout(timer);
  }, [due, router]);
  return null;
}
