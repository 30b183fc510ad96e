"use client";

import { createElement, useState } from "react";
import { isPassing, isStale, Reason } from "./failure.tsx";
import { refresh } from "./refresh.tsx";
import { toast } from "./toast.tsx";

interface Outcome<Result> {
  /** The toast that reports success. */
  done?: string | ((result: Result) => string);
  undo?: (result: Result) => Promise<unknown>;
  /** The toast that reports the undo. */
  undone?: string;
  /** The path on which the undo key takes it back, if not this page's. */
  page?: string;
  /** The same change without its check, which is offered if it is refused as stale. */
  overrule?: { apply(): Promise<Result>; revert(): Promise<unknown> };
  /** Shows the failure in a form, in place of a toast. */
  onError?: (error: unknown) => void;
}

interface Action {
  busy: boolean;
  /** Runs a change, refreshes the page's data and says how it went. Gives whether it worked. */
  run<Result>(change: () => Promise<Result>, outcome?: Outcome<Result>): Promise<boolean>;
}

export function useAction(): Action {
  const [running, setRunning] = useState(0);
  const run: Action["run"] = async (change, outcome = {}) => {
    const { done, undo, undone = "Undone", page = location.pathname, overrule, onError } = outcome;
    setRunning((count) => count + 1);
    try {
      const result = await change();
      if (done) {
        const message = typeof done === "string" ? done : done(result);
        toast(message, { page, undo: undo && (() => run(() => undo(result), { done: undone })) });
      }
      refresh();
      return true;
    } catch (error) {
      if (isStale(error)) refresh();
      const again = isPassing(error) && { label: "Try again", run: () => run(change, outcome) };
      const anyway = isStale(error) &&
        overrule && {
          label: "Do it anyway",
          run: () => run(overrule.apply, { done, undo: overrule.revert }),
        };
      if (onError) onError(error);
      else toast(createElement(Reason, { error }), { tone: "bad", action: again || anyway || undefined });
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return { busy: running > 0, run };
}
