"use client";

import type { ReactNode } from "react";
import { useUrlState } from "./use-url-state.ts";

interface SegmentsProps {
  label: string;
  param: string;
  value: string;
  /** Labels by value. */
  options: Record<string, string>;
}

/** A switch between views of one panel, kept in the URL as `param`. */
export function Segments({ label, param, value, options }: SegmentsProps): ReactNode {
  const { params, set, pending } = useUrlState();
  const current = pending ? params.get(param) : value;
  return (
    <fieldset aria-label={label} className="flex rounded-md bg-raised p-0.5">
      {Object.entries(options).map(([key, text]) => (
        <button
          key={key}
          type="button"
          aria-pressed={key === current}
          onClick={() => set({ [param]: key }, { replace: true })}
          className="h-6 rounded px-2 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-panel aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
