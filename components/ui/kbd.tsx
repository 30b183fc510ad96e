"use client";

import type { ReactNode } from "react";
import { useInBrowser } from "./use-in-browser.ts";

const NAMES: Record<string, string> = { shift: "⇧", Enter: "↵", Escape: "Esc" };

/** `keys` as `useHotkeys` writes them. A `hint` sits in a control, and stays out of its name and off phones. */
export function Kbd({ keys, hint }: { keys: string; hint?: boolean }): ReactNode {
  const mod = useInBrowser() && /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  const nameOf = (key: string): string => (key === "mod" ? mod : (NAMES[key] ?? key.toUpperCase()));
  return (
    <span aria-hidden={hint} className={hint ? "hidden gap-1 sm:inline-flex" : "inline-flex gap-1"}>
      {keys.split(" ").map((chord) => (
        <kbd
          key={chord}
          className="inline-flex h-4.5 min-w-4.5 items-center justify-center whitespace-nowrap rounded border border-current/25 px-1 font-medium font-sans text-[11px] leading-none"
        >
          {chord.split("+").map(nameOf).join(" ")}
        </kbd>
      ))}
    </span>
  );
}
