"use client";

import { useState } from "react";
import { isStale } from "./failure.tsx";
import { useAction } from "./use-action.ts";

interface Draft<Stored, Fields> {
  /** What the person has changed, and no more, so that other fields follow the server. */
  typed: Partial<Fields>;
  type(fields: Partial<Fields>): void;
  /** `send` is given what was stored when the typing began. Gives whether it worked. */
  save(send: (seen: Stored) => Promise<unknown>, done: string): Promise<boolean>;
  error: unknown;
  busy: boolean;
}

/** A form over something stored, which a refresh neither wipes nor quietly bases on somebody else's change. */
export function useDraft<Stored, Fields>(stored: Stored): Draft<Stored, Fields> {
  const { run, busy } = useAction();
  const [typed, setTyped] = useState<Partial<Fields>>({});
  const [base, setBase] = useState<{ seen: Stored } | null>(null);
  const [error, setError] = useState<unknown>(null);
  // What was saved stays in the form until the refresh brings it.
  const [savedOver, setSavedOver] = useState<{ seen: Stored } | null>(null);
  if (savedOver && JSON.stringify(savedOver.seen) !== JSON.stringify(stored)) {
    setSavedOver(null);
    setTyped({});
  }
  return {
    typed,
    error,
    busy,
    type(fields): void {
      if (!savedOver) setBase(base ?? { seen: stored });
      setSavedOver(null);
      setTyped((before) => ({ ...before, ...fields }));
    },
    async save(send, done): Promise<boolean> {
      setError(null);
      const onError = (failure: unknown): void => {
        setError(failure);
        // The person has now been told of the difference, and the refresh shows it.
        if (isStale(failure)) setBase(null);
      };
      const worked = await run(() => send(base ? base.seen : stored), { done, onError });
      if (worked) {
        setBase(null);
        setSavedOver({ seen: stored });
      }
      return worked;
    },
  };
}
