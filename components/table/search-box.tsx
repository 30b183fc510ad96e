"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useHotkeys } from "../ui/use-hotkeys.ts";
import { useUrlState } from "../ui/use-url-state.ts";

const PAUSE_MS = 200;

/** Keeps `?q=` in step with what is typed. */
export function SearchBox({ label }: { label: string }): ReactNode {
  const { params, set } = useUrlState();
  const q = params.get("q") ?? "";
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useHotkeys("Lists", [{ keys: "/", label: "Search this list", run: () => input.current?.select() }]);
  useEffect(() => {
    // The back button changes the URL; a slow answer must not overwrite newer typing.
    if (input.current && timer.current === undefined) input.current.value = q;
  }, [q]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const typed = (text: string): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = undefined;
      set({ q: text || null }, { replace: q !== "" });
    }, PAUSE_MS);
  };
  return (
    <div className="relative w-full sm:w-60">
      <Search className="pointer-events-none absolute top-1.75 left-2 size-3.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={q}
        spellCheck={false}
        onChange={(event) => typed(event.target.value)}
        onKeyDown={(event) => (event.key === "Enter" || event.key === "Escape") && event.currentTarget.blur()}
        className="h-7 w-full rounded-md border bg-panel pr-2 pl-7 text-xs -outline-offset-1 placeholder:text-muted"
      />
    </div>
  );
}
