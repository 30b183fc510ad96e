"use client";

import type { ReactNode } from "react";
import { Dialog } from "../ui/dialog.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { hotkeyGroups } from "../ui/use-hotkeys.ts";

const SHELL_GROUPS = ["General", "Go to"];

export function ShortcutSheet(state: { open: boolean; onOpenChange(open: boolean): void }): ReactNode {
  const groups = hotkeyGroups.use();
  // The page's own keys come first.
  const names = [...new Set(groups.map((group) => group.name))].sort(
    (a, b) => SHELL_GROUPS.indexOf(a) - SHELL_GROUPS.indexOf(b),
  );
  return (
    <Dialog title="Keyboard shortcuts" wide {...state}>
      <div className="gap-10 sm:columns-2">
        {names.map((name) => (
          <div key={name} className="break-inside-avoid pb-4">
            <h3 className="mb-1 font-medium text-muted text-xs">{name}</h3>
            <dl>
              {groups
                .flatMap((group) => (group.name === name ? group.hotkeys.current : []))
                .map(({ keys, label }) => (
                  <div key={String(keys)} className="flex min-h-7 items-center justify-between gap-4">
                    <dt>{label}</dt>
                    <dd className="flex items-center gap-1.5 text-muted text-xs">
                      {[keys]
                        .flat()
                        .flatMap((each, index) => [index > 0 && "or", <Kbd key={each} keys={each} />])}
                    </dd>
                  </div>
                ))}
            </dl>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
