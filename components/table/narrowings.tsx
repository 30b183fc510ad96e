"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { NARROWING_KEYS } from "@/lib/queries/filter.ts";
import { CHAIN_LENGTHS } from "../catalog/chain-lengths.ts";
import { Button } from "../ui/button.tsx";
import { plainText } from "../ui/format.ts";
import { useUrlState } from "../ui/use-url-state.ts";

type Key = (typeof NARROWING_KEYS)[number];

const FATES: Record<string, string> = {
  slipped: "Slipped through a release",
  absorbed: "Absorbed by a rule",
};

const LABELS: Record<Key, (value: string) => string> = {
  harness: (name) => `Harness ${name}`,
  under: (release) => (release === "0" ? "Before any release" : `Under release ${release}`),
  import: () => "From one import",
  calls: (fate) => (Object.hasOwn(FATES, fate) && FATES[fate]) || `Last acted on by the ${fate} layer`,
  rule: (id) => `Acted on by rule ${id}`,
  command: (command) => (command.trim() ? `Command ${command}` : "No command"),
  retries: (length) => CHAIN_LENGTHS.find(({ value }) => value === length)?.label ?? `${length} retries`,
};

/** What the link that opened this page narrowed it to; a click lifts one. */
export function Narrowings({ without }: { without?: Key }): ReactNode {
  const { params, set } = useUrlState();
  return NARROWING_KEYS.map((key) => {
    const value = key !== without && params.get(key);
    return (
      value && (
        <Button key={key} size="sm" title="Lift this filter" onClick={() => set({ [key]: null })}>
          <span className="max-w-64 truncate text-accent">{plainText(LABELS[key](value))}</span>
          <X className="size-3" />
        </Button>
      )
    );
  });
}
