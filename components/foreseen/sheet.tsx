"use client";

import { type ReactNode, useCallback, useMemo, useState } from "react";
import { plural } from "@/lib/plural.ts";
import type { SheetRule } from "@/lib/queries/foreseen-sheet.ts";
import { decideRules, undoChanges } from "../review/changes.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Input } from "../ui/field.tsx";
import { formatCount } from "../ui/format.ts";
import { useAction } from "../ui/use-action.ts";
import { capitalize } from "../ui/words.ts";
import { linesOf, SECTIONS } from "./lines.ts";
import { SheetRow } from "./sheet-row.tsx";

const PER_SECTION = 100;

/** A tool's foreseen rules, to untick and approve at once. */
export function Sheet({ rules, mayDecide }: { rules: SheetRule[]; mayDecide: boolean }): ReactNode {
  const { run, busy } = useAction();
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const [search, setSearch] = useState("");
  const [whole, setWhole] = useState<string[]>([]);
  const lines = useMemo(() => linesOf(rules), [rules]);
  const tick = useCallback(
    (ids: string[], on: boolean) =>
      setChoices((before) => ({ ...before, ...Object.fromEntries(ids.map((id) => [id, on])) })),
    [],
  );
  const isTicked = (rule: SheetRule): boolean => !rule.blocked && (choices[rule.id] ?? rule.recommended);
  const ticked = rules.filter(isTicked);
  // Left as proposals, they would be taken by the next "approve all recommended".
  const unticked = rules.filter((rule) => rule.recommended && !isTicked(rule));
  const sought = search.trim().toLowerCase();
  const outcome = (approve: string, decline: string): string =>
    [
      ticked.length > 0 && `${approve} ${plural(ticked.length, "rule")}`,
      unticked.length > 0 && `${decline} ${formatCount(unticked.length)}`,
    ]
      .filter(Boolean)
      .join(", ");

  const decide = (): void => {
    // Declining goes first: were the approval refused, nothing unticked could be approved by another.
    const changes = [
      ...(unticked.length > 0 ? [decideRules("decline", unticked)] : []),
      ...(ticked.length > 0 ? [decideRules("approve", ticked)] : []),
    ];
    const apply = async (): Promise<void> => {
      for (const change of changes) await change.apply();
    };
    run(apply, {
      done: capitalize(outcome("approved", "declined")),
      undo: () => undoChanges(changes.map(({ id }) => id)),
    });
  };

  const found = lines.filter(({ text }) => text.includes(sought));
  return (
    <section aria-label="Foreseen rules" className="min-w-0 rounded-lg border bg-panel">
      <div className="top-12 z-10 md:sticky flex flex-wrap items-center gap-x-3 gap-y-2 rounded-t-lg border-b bg-panel px-4 py-3">
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-semibold">What models will probably type</h2>
          <p className="mt-0.5 text-muted text-xs">
            Foreseen from the contract.{" "}
            {mayDecide ? "Untick what would be wrong for this tool." : "An architect decides on them."}
          </p>
        </div>
        <div className="w-full sm:w-48">
          <Input
            type="search"
            aria-label="Find a word"
            placeholder="Find a word"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
        {mayDecide && (
          <Button
            variant="primary"
            busy={busy}
            disabled={ticked.length + unticked.length === 0}
            onClick={decide}
          >
            {capitalize(outcome("approve", "decline")) || "Nothing is ticked"}
          </Button>
        )}
      </div>
      {found.length === 0 && (
        <p className="px-4 py-6 text-center text-muted">No foreseen rule has that word.</p>
      )}
      {SECTIONS.map((section) => {
        const own = found.filter((line) => line.section === section);
        if (own.length === 0) return null;
        const shown = whole.includes(section) ? own : own.slice(0, PER_SECTION);
        const usual = own.filter(({ rule }) => rule.recommended).map(({ rule }) => rule);
        return (
          <div key={section}>
            <h3 className="flex items-center gap-2 border-b bg-raised px-4 py-0.5 font-medium text-xs">
              <Checkbox
                aria-label={`Every recommended rule under ${section}`}
                checked={usual.length > 0 && usual.every(isTicked)}
                disabled={!mayDecide || usual.length === 0}
                onChange={(event) =>
                  tick(
                    usual.map(({ id }) => id),
                    event.target.checked,
                  )
                }
              />
              {section} <span className="font-normal text-muted tabular-nums">{formatCount(own.length)}</span>
            </h3>
            <ul className="divide-y border-b">
              {shown.map((line) => (
                <SheetRow
                  key={line.rule.id}
                  line={line}
                  ticked={isTicked(line.rule)}
                  sought={sought}
                  onTick={mayDecide ? tick : undefined}
                />
              ))}
            </ul>
            {shown.length < own.length && (
              <Button
                variant="ghost"
                size="sm"
                className="mx-3 my-1"
                onClick={() => setWhole([...whole, section])}
              >
                Show {formatCount(own.length - shown.length)} more
              </Button>
            )}
          </div>
        );
      })}
    </section>
  );
}
