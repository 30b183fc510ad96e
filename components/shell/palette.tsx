"use client";

import { Command } from "cmdk";
import { BookOpen, ListChecks, Search, Wrench } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { readAnswer } from "@/lib/api/client.ts";
import type { Found } from "@/lib/queries/find-anything.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { StatusBadge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Kbd } from "../ui/kbd.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { PAGES } from "./pages.ts";

interface Entry {
  href: string;
  icon: ReactNode;
  label: ReactNode;
  aside?: ReactNode;
}

const NOTHING: Found = { patterns: [], rules: [], tools: [] };
const PAUSE_MS = 80;

const find = async (q: string): Promise<Found> =>
  (await readAnswer(await fetch(href("/find", { q })))) as Found;

function entriesOf(text: string, { patterns, rules, tools }: Found): Record<string, Entry[]> {
  const mono = (words: string): ReactNode => <span className="font-mono text-xs">{plainText(words)}</span>;
  return {
    Pages: PAGES.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase())).map((page) => ({
      href: page.href,
      icon: <page.icon />,
      label: page.label,
      aside: <Kbd keys={page.keys} hint />,
    })),
    Tools: tools.map(({ id, name }) => ({ href: `/tools/${id}`, icon: <Wrench />, label: mono(name) })),
    Patterns: patterns.map((pattern) => ({
      href: `/patterns/${pattern.id}`,
      icon: <BookOpen />,
      label: <WrongRight pattern={pattern} />,
      aside: <StatusBadge status={pattern.status} />,
    })),
    Rules: rules.map(({ id, summary, status }) => ({
      href: `/rules/${id}`,
      icon: <ListChecks />,
      label: mono(summary),
      aside: <StatusBadge status={status} />,
    })),
  };
}

function Finder({ onGo }: { onGo(href: string): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [pointed, setPointed] = useState("");
  const text = typed.trim();
  const { result, error, stale } = useAnswer(text || null, find, PAUSE_MS);
  // An earlier text's results must not be there for Enter to open.
  const answer = (!stale && result) || NOTHING;
  const groups = Object.entries(entriesOf(text, answer)).filter(([, entries]) => entries.length > 0);
  const targets = groups.flatMap(([, entries]) => entries.map((entry) => entry.href));
  const [first] = targets;
  // Enter, pressed before there was anything to open, waits for this text's results.
  const [awaited, setAwaited] = useState<string>();
  useEffect(() => {
    if (awaited === text && first) onGo(first);
  }, [awaited, text, first, onGo]);
  return (
    <Command
      label="Search"
      shouldFilter={false}
      loop
      vimBindings={false}
      value={targets.includes(pointed) ? pointed : (first ?? "")}
      onValueChange={setPointed}
    >
      <div className="flex items-center gap-2 border-b px-3.5">
        <Search className="text-muted" />
        <Command.Input
          value={typed}
          onValueChange={(next) => {
            setTyped(next);
            setAwaited(undefined);
            setPointed("");
          }}
          onKeyDown={({ key }) => key === "Enter" && !first && setAwaited(text)}
          placeholder="Find a pattern, rule, tool or page…"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-faint"
        />
      </div>
      <Command.List className="max-h-[min(26rem,65vh)] overflow-y-auto p-1.5">
        {groups.map(([name, entries]) => (
          <Command.Group
            key={name}
            heading={<span className="block px-2 pt-2 pb-1 text-muted text-xs">{name}</span>}
          >
            {entries.map((entry) => (
              <Command.Item
                key={entry.href}
                value={entry.href}
                onSelect={() => onGo(entry.href)}
                className="menu-item text-muted"
              >
                {entry.icon}
                <span className="flex-1 truncate text-ink">{entry.label}</span>
                {entry.aside}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {groups.length === 0 && (
        <p role="status" className="px-4 pt-3 pb-6 text-center text-muted">
          {stale ? "Searching…" : (error ?? "Nothing matches.")}
        </p>
      )}
    </Command>
  );
}

interface PaletteProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  onGo(href: string): void;
}

export function Palette({ open, onOpenChange, onGo }: PaletteProps): ReactNode {
  const go = (target: string): void => {
    onOpenChange(false);
    onGo(target);
  };
  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-scrim p-4 sm:pt-[14vh]">
          <Dialog.Content aria-describedby={undefined} className="floating w-full min-w-0 max-w-2xl">
            <Dialog.Title className="sr-only">Search</Dialog.Title>
            <Finder onGo={go} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
