"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { messageOf } from "@/lib/errors.ts";
import { toast } from "./toast.tsx";

interface Outcome<Result> {
  /** The toast that reports success. */
  done?: string | ((result: Result) => string);
  undo?: (result: Result) => Promise<unknown>;
  /** Shows the failure in a form, in place of a toast. */
  onError?: (message: string) => void;
}

interface Action {
  busy: boolean;
  /** Runs a change, refreshes the page's data and says how it went. Gives whether it worked. */
  run<Result>(change: () => Promise<Result>, outcome?: Outcome<Result>): Promise<boolean>;
}

export function useAction(): Action {
  const router = useRouter();
  const [running, setRunning] = useState(0);
  const run: Action["run"] = async (change, { done, undo, onError } = {}) => {
    setRunning((count) => count + 1);
    try {
      const result = await change();
      if (done) {
        const message = typeof done === "string" ? done : done(result);
        toast(message, { undo: undo && (() => run(() => undo(result), { done: "Undone" })) });
      }
      router.refresh();
      return true;
    } catch (error) {
      if (onError) onError(messageOf(error));
      else toast(messageOf(error), { tone: "bad" });
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return { busy: running > 0, run };
}
