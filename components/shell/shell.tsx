"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import type { FilterChoices } from "@/lib/queries/filter-choices.ts";
import { UnsentNotice } from "../review/unsent-notice.tsx";
import { keepFilter } from "../ui/href.ts";
import { Refresher, refreshIfReachable } from "../ui/refresh.tsx";
import { useHotkeys } from "../ui/use-hotkeys.ts";
import { FilterChoicesContext } from "./filter-bar.tsx";
import { PAGES } from "./pages.ts";
import { Palette } from "./palette.tsx";
import { ShortcutSheet } from "./shortcut-sheet.tsx";
import { Sidebar } from "./sidebar.tsx";

interface ShellProps {
  choices: FilterChoices;
  counts: Record<string, number>;
  /** Whether the server is diagnosing logs or refreshing proposals. */
  pending: boolean;
  /** Who is signed in, at the foot of the sidebar. */
  account?: ReactNode;
  children: ReactNode;
}

export function Shell({ choices, counts, pending, account, children }: ShellProps): ReactNode {
  const router = useRouter();
  const params = useSearchParams();
  const [searching, setSearching] = useState(false);
  const [helping, setHelping] = useState(false);
  const go = (target: string): void => router.push(keepFilter(target, params));
  useEffect(() => {
    // Coming back from a terminal, one expects to see what the command line did.
    window.addEventListener("focus", refreshIfReachable);
    return () => window.removeEventListener("focus", refreshIfReachable);
  }, []);
  useHotkeys("General", [
    {
      keys: "mod+k",
      label: "Find a pattern, rule, tool or page",
      whileTyping: true,
      run: () => setSearching(!searching),
    },
    { keys: "?", label: "Show these keys", run: () => setHelping(true) },
  ]);
  useHotkeys(
    "Go to",
    PAGES.map(({ keys, label, href }) => ({ keys, label, run: () => go(href) })),
  );
  return (
    <div className="flex min-h-dvh max-md:flex-col">
      <a href="#main" className="floating fixed -top-20 left-2 px-3 py-2 focus:top-2">
        Skip to the page
      </a>
      <Sidebar
        counts={counts}
        pending={pending}
        account={account}
        onSearch={() => setSearching(true)}
        onShortcuts={() => setHelping(true)}
      />
      <main id="main" className="min-w-0 flex-1">
        <FilterChoicesContext value={choices}>{children}</FilterChoicesContext>
      </main>
      <Refresher />
      <UnsentNotice />
      <Palette open={searching} onOpenChange={setSearching} onGo={go} />
      <ShortcutSheet open={helping} onOpenChange={setHelping} />
    </div>
  );
}
