"use client";

import type { ReactNode } from "react";
import { useUrlState } from "./use-url-state.ts";

interface SegmentsProps {
  label: string;
  value: string | null;
  /** Labels by value. */
  options: Record<string, string>;
}

export function SegmentButtons({
  label,
  value,
  options,
  onChange,
}: SegmentsProps & { onChange(value: string): void }): ReactNode {
  return (
    <fieldset aria-label={label} className="flex rounded-md bg-raised p-0.5">
      {Object.entries(options).map(([key, text]) => (
        <button
          key={key}
          type="button"
          aria-pressed={key === value}
          onClick={() => onChange(key)}
          className="h-6 rounded px-2 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-panel aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** A switch between views of one panel, kept in the URL as `param`. */
export function Segments({ param, value, ...rest }: SegmentsProps & { param: string }): ReactNode {
  const { params, set, pending } = useUrlState();
  const choose = (key: string): void => set({ [param]: key }, { replace: true });
  return <SegmentButtons {...rest} value={pending ? params.get(param) : value} onChange={choose} />;
}
