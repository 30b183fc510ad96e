"use client";

import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import type { ImportRow } from "@/lib/queries/import-list.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { SkippedRow } from "@/lib/queries/skipped-list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { StatusBadge } from "../ui/badge.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Time } from "../ui/time.tsx";

import { isRunning } from "./import-progress.tsx";

const IMPORT_COLUMNS: Column<ImportRow>[] = [
  {
    id: "label",
    header: "Import",
    main: true,
    sort: "asc",
    cell: (row) => (
      <Link href={`/imports/${row.id}`} className="font-medium">
        {plainText(row.label)}
      </Link>
    ),
  },
  { id: "status", header: "Status", cell: (row) => <StatusBadge status={row.status} /> },
  { id: "author", header: "By", hidden: true, cell: (row) => row.author },
  { id: "files", header: "Files", numeric: true, from: "lg", cell: (row) => formatCount(row.files) },
  figureColumn("calls", "calls"),
  { id: "new", header: "New", numeric: true, from: "lg", cell: (row) => formatCount(row.newCalls) },
  figureColumn("mistakes", "mistakes", {
    from: "sm",
    cell: (row) => (isRunning(row) ? "–" : <Figure name="mistakes" value={row.mistakes} />),
  }),
  {
    id: "skipped",
    header: "Skipped",
    numeric: true,
    from: "sm",
    cell: (row) => (
      <span className={row.skipped ? "text-warn" : "text-muted"}>{formatCount(row.skipped)}</span>
    ),
  },
  numberColumn("started", "Started", (row) => <Time value={row.startedAt} />, { from: "sm" }),
];

export function ImportsTable({ listing }: { listing: Listing<ImportRow> }): ReactNode {
  return (
    <DataTable
      name="imports"
      columns={IMPORT_COLUMNS}
      listing={listing}
      csv={{ list: "imports" }}
      empty={
        <EmptyState icon={<Upload />} title="Nothing imported yet">
          Each import is listed here with what it read and what it skipped. Importing a file twice counts
          nothing twice.
        </EmptyState>
      }
    />
  );
}

const SKIPPED_COLUMNS: Column<SkippedRow>[] = [
  {
    id: "file",
    header: "Skipped",
    main: true,
    sort: "asc",
    cell: (row) => (
      <div className="wrap-anywhere whitespace-normal">
        <p className="font-mono text-xs">{plainText(row.file)}</p>
        <p className="text-muted">{plainText(row.reason)}</p>
      </div>
    ),
  },
  {
    id: "line",
    header: "Line",
    numeric: true,
    cell: (row) => (row.line === null ? "Whole file" : formatCount(row.line)),
  },
];

export function SkippedTable({ id, listing }: { id: string; listing: Listing<SkippedRow> }): ReactNode {
  return (
    <DataTable
      name="skipped lines"
      columns={SKIPPED_COLUMNS}
      listing={listing}
      csv={{ list: "skipped", params: { import: id } }}
      empty={
        <EmptyState title="Nothing was skipped">
          A file that is no log, or a broken line, would be listed here with the reason.
        </EmptyState>
      }
    />
  );
}
