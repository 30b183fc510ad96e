"use client";

import { ArchiveX, Clock, Merge, RotateCcw, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { CATEGORIES, type Category } from "@/lib/diagnose/mistake.ts";
import { plural } from "@/lib/plural.ts";
import type { CatalogRow } from "@/lib/queries/catalog-list.ts";
import { DAY_MS } from "@/lib/queries/filter.ts";
import {
  type Change,
  categorisePatterns,
  mergePatterns,
  type Review,
  reviewPatterns,
} from "../review/changes.ts";
import { useChange } from "../review/use-change.ts";
import { Swatch } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { plainText } from "../ui/format.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { CATEGORY_WORDS, categoryColor, KIND_LABELS } from "../ui/words.ts";
import { WrongRight } from "./wrong-right.tsx";

const SNOOZES = { "For a day": 1, "For a week": 7, "For a month": 30 };

/** What can be done to the selected patterns. Each change can be undone. */
export function BulkActions({ rows, onDone }: { rows: CatalogRow[]; onDone(): void }): ReactNode {
  const { make } = useChange();
  const these = plural(rows.length, "pattern");
  const act = async (done: string, change: Change): Promise<boolean> => {
    const worked = await make(change, done);
    if (worked) onDone();
    return worked;
  };
  const review = (done: string, outcome: Review): Promise<boolean> =>
    act(`${done} ${these}.`, reviewPatterns(rows, outcome));
  const categorise = (category: Category | null): Promise<boolean> =>
    act(`Recategorised ${these}.`, categorisePatterns(rows, category));
  const merge = (into: string): Promise<boolean> =>
    act(`Merged ${these} into one.`, mergePatterns(rows, into));
  const oneTool = rows.every((row) => row.toolId === rows[0]?.toolId);
  return (
    <>
      {rows.some((row) => row.review === "snoozed" || row.review === "dismissed") && (
        <Button size="sm" onClick={() => review("Reopened", { review: "open" })}>
          <RotateCcw /> Reopen
        </Button>
      )}
      <Menu
        trigger={
          <Button size="sm">
            <Clock /> Snooze
          </Button>
        }
      >
        {Object.entries(SNOOZES).map(([label, days]) => (
          <MenuItem
            key={label}
            onSelect={() =>
              review("Snoozed", {
                review: "snoozed",
                until: new Date(Date.now() + days * DAY_MS).toISOString(),
              })
            }
          >
            {label}
          </MenuItem>
        ))}
      </Menu>
      <FormDialog
        title={`Dismiss ${these}`}
        submit="Dismiss"
        label="Dismiss"
        icon={<ArchiveX />}
        onSubmit={(form) => review("Dismissed", { review: "dismissed", reason: String(form.get("reason")) })}
      >
        <Field label="Reason" hint="Whoever meets them later will read this.">
          <Input name="reason" required placeholder="Not our tool" />
        </Field>
      </FormDialog>
      <Menu
        trigger={
          <Button size="sm">
            <Tag /> Category
          </Button>
        }
      >
        {CATEGORIES.map((category) => (
          <MenuItem key={category} onSelect={() => categorise(category)}>
            <Swatch color={categoryColor(category)} /> {CATEGORY_WORDS[category].label}
          </MenuItem>
        ))}
        {rows.some((row) => row.categoryOverride) && (
          <MenuItem onSelect={() => categorise(null)}>As diagnosed</MenuItem>
        )}
      </Menu>
      {rows.length > 1 && oneTool && (
        <Menu
          trigger={
            <Button size="sm">
              <Merge /> Merge into
            </Button>
          }
        >
          {rows.map((row) => (
            <MenuItem key={row.id} onSelect={() => merge(row.id)}>
              <span className="wrap-anywhere min-w-0 max-w-[min(28rem,80vw)] py-1">
                <WrongRight pattern={row} />
                <span className="block truncate font-mono text-muted text-xs">{plainText(row.wrong)}</span>
                <span className="block text-muted text-xs">
                  {KIND_LABELS[row.kind]} · {plural(row.count, "mistake")} · {row.status} · {row.id}
                </span>
              </span>
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
