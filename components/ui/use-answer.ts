"use client";

import { useEffect, useState } from "react";
import { messageOf } from "@/lib/errors.ts";

interface Answer<Result> {
  /** The latest that arrived, which is for an earlier question while `stale`. */
  result: Result | null;
  error: string | null;
  stale: boolean;
}

/** Asks once typing pauses, and drops any answer that a newer question has overtaken. `ask` must be stable. */
export function useAnswer<Result>(
  question: string | null,
  ask: (question: string) => Promise<Result>,
  pauseMs = 200,
): Answer<Result> {
  const [last, setLast] = useState<Omit<Answer<Result>, "stale"> & { question: string | null }>({
    question: null,
    result: null,
    error: null,
  });
  useEffect(() => {
    if (question === null) return;
    let current = true;
    const timer = setTimeout(() => {
      ask(question).then(
        (result) => current && setLast({ question, result, error: null }),
        (error: unknown) => current && setLast({ question, result: null, error: messageOf(error) }),
      );
    }, pauseMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [question, ask, pauseMs]);
  return { result: last.result, error: last.error, stale: last.question !== question };
}
