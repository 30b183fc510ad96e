"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { CATEGORIES, KINDS } from "@/lib/diagnose/mistake.ts";
import type { Listing } from "@/lib/queries/list.ts";
import { DataTable } from "../table/data-table.tsx";
import { Narrowings } from "../table/narrowings.tsx";
import { ParamPicker } from "../table/param-picker.tsx";
import { Swatch } from "../ui/badge.tsx";
import { EmptyState, IMPORT_LOGS } from "../ui/empty-state.tsx";
import { CATEGORY_WORDS, capitalize, categoryColor, KIND_LABELS } from "../ui/words.ts";
import { BulkActions } from "./bulk-actions.tsx";
import { CATALOG_COLUMNS, type TrendedRow } from "./catalog-columns.tsx";

const CATEGORY_CHOICES = CATEGORIES.map((value) => ({
  value,
  label: CATEGORY_WORDS[value].label,
  icon: <Swatch color={categoryColor(value)} />,
}));
const KIND_CHOICES = KINDS.map((value) => ({ value, label: KIND_LABELS[value] }));
const LAYER_CHOICES = [
  { value: "1", label: "Layer 1: before a release" },
  { value: "2", label: "Layer 2: since a release" },
];

const WITHOUT_TREND = CATALOG_COLUMNS.filter((column) => column.id !== "trend");

interface CatalogTableProps {
  listing: Listing<TrendedRow>;
  statuses: readonly string[];
  mayTriage: boolean;
}

export function CatalogTable({ listing, statuses, mayTriage }: CatalogTableProps): ReactNode {
  const filters = (
    <>
      <ParamPicker
        param="status"
        label="Status"
        all="Any status"
        choices={statuses.map((value) => ({ value, label: capitalize(value) }))}
      />
      <ParamPicker param="category" label="Category" all="Any category" choices={CATEGORY_CHOICES} />
      <ParamPicker param="kind" label="Kind" all="Any kind" choices={KIND_CHOICES} />
      <ParamPicker param="layer" label="Layer" all="Any layer" choices={LAYER_CHOICES} />
      <Narrowings />
    </>
  );
  return (
    <DataTable
      name="patterns"
      columns={listing.rows.some((row) => row.trend.length > 0) ? CATALOG_COLUMNS : WITHOUT_TREND}
      listing={listing}
      csv={{ list: "patterns" }}
      filters={filters}
      bulk={mayTriage ? (rows, clear) => <BulkActions rows={rows} onDone={clear} /> : undefined}
      empty={
        <EmptyState icon={<BookOpen />} title="The catalog is empty" action={IMPORT_LOGS}>
          A pattern gathers the mistakes that one rule would answer. They appear as soon as logs with mistakes
          are imported.
        </EmptyState>
      }
    />
  );
}
