"use client";

import { CircleAlert, CircleCheck, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { Button, IconButton } from "./button.tsx";
import { Kbd } from "./kbd.tsx";
import { createStore } from "./store.ts";
import { useHotkeys } from "./use-hotkeys.ts";

interface Toast {
  id: number;
  message: ReactNode;
  tone?: "good" | "bad";
  undo?: () => unknown;
  /** The path on which the undo key takes it back. Elsewhere nobody would see what it did. */
  page: string;
  /** A way on from a failure. A toast that has one stays until it is closed. */
  action?: { label: string; run(): unknown };
}

const SHOWN = 3;
const UNDO_DEPTH = 50;
const LIFE_MS = 7000;
const toasts = createStore<Toast[]>([]);
// The key goes on undoing after a toast has left.
const undoable = createStore<Toast[]>([]);
let count = 0;

const dismiss = (item: Toast): void => toasts.set(toasts.get().filter((each) => each !== item));

function withdraw(item: Toast): void {
  dismiss(item);
  undoable.set(undoable.get().filter((each) => each !== item));
}

/** Gives a function that withdraws it, with its undo. */
export function toast(message: ReactNode, options: Partial<Omit<Toast, "id" | "message">> = {}): () => void {
  const added = { id: ++count, message, page: location.pathname, ...options };
  const all = [...toasts.get(), added];
  // Quick keys must not push a failure out of sight.
  const latest = (bad: boolean): Toast[] => all.filter(({ tone }) => (tone === "bad") === bad).slice(-SHOWN);
  toasts.set([...latest(true), ...latest(false)]);
  if (added.undo) undoable.set([...undoable.get(), added].slice(-UNDO_DEPTH));
  return () => withdraw(added);
}

function undo(item: Toast | undefined): void {
  if (!item) return;
  withdraw(item);
  item.undo?.();
}

function ToastCard({ item, keyed }: { item: Toast; keyed: boolean }): ReactNode {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || item.action) return;
    const timer = setTimeout(() => dismiss(item), item.tone === "bad" ? 2 * LIFE_MS : LIFE_MS);
    return () => clearTimeout(timer);
  }, [held, item]);
  return (
    <div
      className="floating pointer-events-auto flex items-center gap-2 py-1.5 pr-1.5 pl-3"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {item.tone === "bad" ? <CircleAlert className="text-bad" /> : <CircleCheck className="text-good" />}
      <p className="wrap-anywhere min-w-0 flex-1 py-1">{item.message}</p>
      {item.undo && (
        <Button size="sm" onClick={() => undo(item)}>
          Undo {keyed && <Kbd keys="z" hint />}
        </Button>
      )}
      {item.action && (
        <Button
          size="sm"
          onClick={() => {
            dismiss(item);
            item.action?.run();
          }}
        >
          {item.action.label}
        </Button>
      )}
      <IconButton label="Close notice" onClick={() => dismiss(item)}>
        <X />
      </IconButton>
    </div>
  );
}

export function Toaster(): ReactNode {
  const path = usePathname();
  const isHere = ({ page }: Toast): boolean => page === path;
  const latest = undoable.use().findLast(isHere);
  useHotkeys("General", [
    { keys: ["z", "mod+z"], label: "Undo", run: () => undo(undoable.get().findLast(isHere)) },
  ]);
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      className="pointer-events-none fixed right-4 bottom-4 z-60 flex w-96 max-w-[calc(100vw-2rem)] flex-col gap-2"
    >
      {toasts.use().map((item) => (
        <ToastCard key={item.id} item={item} keyed={item === latest} />
      ))}
    </section>
  );
}
