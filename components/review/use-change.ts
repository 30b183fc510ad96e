"use client";

import { useAction } from "../ui/use-action.ts";
import type { Change } from "./changes.ts";

/** Makes a change outside the review screen. `done` is its toast, which offers the undo. */
export function useChange(): { busy: boolean; make(change: Change, done: string): Promise<boolean> } {
  const { run, busy } = useAction();
  return { busy, make: ({ apply, revert, overrule }, done) => run(apply, { done, undo: revert, overrule }) };
}
