"use client";

import clsx from "clsx";
import { Keyboard, Menu, Search, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { IconButton } from "../ui/button.tsx";
import { formatCompact } from "../ui/format.ts";
import { Kbd } from "../ui/kbd.tsx";
import { Link } from "../ui/link.tsx";
import { Activity } from "./activity.tsx";
import { Logo } from "./logo.tsx";
import { SECTIONS } from "./pages.ts";
import { ThemeMenu } from "./theme-menu.tsx";

interface SidebarProps {
  /** What waits on a page, by its path. */
  counts: Record<string, number>;
  pending: boolean;
  account?: ReactNode;
  onSearch(): void;
  onShortcuts(): void;
}

/** A column on a wide screen; on a phone, a bar that unfolds. */
export function Sidebar({ counts, pending, account, onSearch, onShortcuts }: SidebarProps): ReactNode {
  const section = `/${usePathname().split("/")[1]}`;
  const [open, setOpen] = useState(false);
  return (
    <aside
      aria-label="Sidebar"
      className="sticky top-0 z-30 flex shrink-0 flex-col bg-canvas px-2.5 max-md:border-b md:h-dvh md:w-52 md:border-r"
    >
      <div className="flex h-12 shrink-0 items-center justify-between pl-1.5">
        <Link href="/" className="flex items-center gap-2 font-semibold text-base tracking-tight">
          <Logo /> Sancho
        </Link>
        <span className="md:hidden">
          <IconButton label="Menu" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? <X /> : <Menu />}
          </IconButton>
        </span>
      </div>
      <div className={clsx("flex min-h-0 flex-1 flex-col pb-2.5", !open && "max-md:hidden")}>
        <button
          type="button"
          onClick={onSearch}
          className="flex h-8 shrink-0 items-center gap-2 rounded-md border bg-panel px-2 text-muted hover:text-ink"
        >
          <Search /> <span className="flex-1 text-left">Search</span> <Kbd keys="mod+k" hint />
        </button>
        <nav aria-label="Pages" className="flex-1 overflow-y-auto">
          {SECTIONS.map(({ title, pages }) => (
            <div key={title} className="mt-3 flex flex-col gap-px">
              {title && <p className="px-2 py-1 font-medium text-muted text-xs">{title}</p>}
              {pages.map(({ label, href, icon: Icon, also }) => (
                <Link
                  key={href}
                  href={href}
                  onClick={() => setOpen(false)}
                  aria-current={section === href || section === also ? "page" : undefined}
                  className="flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted -outline-offset-2 hover:bg-raised hover:text-ink aria-[current]:bg-line aria-[current]:text-ink md:h-7"
                >
                  <Icon /> <span className="flex-1">{label}</span>
                  {!!counts[href] && (
                    <span aria-hidden className="text-xs tabular-nums">
                      {formatCompact(counts[href])}
                    </span>
                  )}
                </Link>
              ))}
            </div>
          ))}
        </nav>
        {pending && <Activity />}
        <div className="flex items-center gap-1 pt-2">
          <div className="min-w-0 flex-1">{account}</div>
          <IconButton label="Keyboard shortcuts" onClick={onShortcuts}>
            <Keyboard />
          </IconButton>
          <ThemeMenu />
        </div>
      </div>
    </aside>
  );
}
