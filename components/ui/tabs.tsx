import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "./format.ts";
import { Link } from "./link.tsx";

interface Tab {
  label: string;
  href: string;
  active: boolean;
  count?: number;
}

/** Tabs are links, so each has an address and the back button works. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav
      aria-label={label}
      className="flex shrink-0 gap-x-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] max-sm:flex-wrap"
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.active ? "page" : undefined}
          className={clsx(
            "flex h-9 items-center gap-1.5 whitespace-nowrap border-b-2 font-medium -outline-offset-2",
            tab.active ? "border-accent" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {tab.label}
          {tab.count !== undefined && (
            <span className="rounded bg-raised px-1 text-muted text-xs tabular-nums">
              {formatCount(tab.count)}
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
