"use client";

import { useLayoutEffect, useRef } from "react";
import { createStore } from "./store.ts";

export interface Hotkey {
  /** `j`, `?`, `Enter`, `shift+a`, `mod+k` (Ctrl or Cmd), or a sequence: `g t`. A list gives alternatives. */
  keys: string | string[];
  /** Shown on the `?` sheet. */
  label: string;
  run(): void;
  disabled?: boolean;
  /** Also fires in a text field or a dialog: for keys with `mod`. */
  whileTyping?: boolean;
}

interface Group {
  name: string;
  hotkeys: { current: Hotkey[] };
}

export const hotkeyGroups = createStore<Group[]>([]);

const SEQUENCE_MS = 1200;
const TYPING =
  "input:not([type=checkbox],[type=radio]), textarea, select, [contenteditable], [role=dialog], [role=menu]";
let last = { chord: "", time: 0 };

function chordOf(event: KeyboardEvent): string {
  const letter = /^[a-z]$/i.test(event.key);
  const mod = event.ctrlKey || event.metaKey ? "mod+" : "";
  const shift = event.shiftKey && (letter || event.key.length > 1) ? "shift+" : "";
  return mod + shift + (letter ? event.key.toLowerCase() : event.key);
}

function dispatch(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || event.altKey) return;
  const within = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  const chord = chordOf(event);
  if ((chord === "Enter" || chord === " ") && within("a, button, summary, input")) return;
  const typing = within(TYPING);
  const live = hotkeyGroups
    .get()
    .flatMap((group) => group.hotkeys.current)
    .filter((hotkey) => !hotkey.disabled && (!typing || hotkey.whileTyping));
  const find = (keys: string): Hotkey | undefined =>
    live.findLast((each) => [each.keys].flat().includes(keys));
  const found = (event.timeStamp - last.time < SEQUENCE_MS && find(`${last.chord} ${chord}`)) || find(chord);
  last = { chord: found || typing ? "" : chord, time: event.timeStamp };
  if (!found) return;
  event.preventDefault();
  found.run();
}

/** Binds keys while the component is mounted, and lists them under `name`. They pause while one types. */
export function useHotkeys(name: string, hotkeys: Hotkey[]): void {
  const latest = useRef(hotkeys);
  // Before the paint: an ordinary effect would lose a key that is pressed as soon as the page shows.
  useLayoutEffect(() => {
    latest.current = hotkeys;
  });
  useLayoutEffect(() => {
    const group = { name, hotkeys: latest };
    hotkeyGroups.set([...hotkeyGroups.get(), group]);
    // Adding the same listener again has no effect, so all groups share one.
    window.addEventListener("keydown", dispatch);
    return () => hotkeyGroups.set(hotkeyGroups.get().filter((each) => each !== group));
  }, [name]);
}
