"use client";

import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { SessionRow } from "@/lib/queries/session-list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { Narrowings } from "../table/narrowings.tsx";
import { EmptyState, IMPORT_LOGS } from "../ui/empty-state.tsx";
import { formatDuration, plainText, shortProject } from "../ui/format.ts";
import { QuietTime } from "../ui/time.tsx";

const quiet = (text: string, shown = text): ReactNode => (
  <span className="text-muted" title={text}>
    {plainText(shown) || "–"}
  </span>
);

const COLUMNS: Column<SessionRow>[] = [
  nameColumn("name", "Session", ({ id, name }) => ({ name, href: `/sessions/${id}` })),
  {
    id: "project",
    header: "Project",
    sort: "asc",
    from: "xl",
    cell: (row) => quiet(row.project, shortProject(row.project)),
  },
  { id: "harness", header: "Harness", sort: "asc", from: "lg", cell: (row) => quiet(row.harness) },
  { id: "model", header: "Model", sort: "asc", from: "lg", cell: (row) => quiet(row.model) },
  figureColumn("calls", "calls"),
  figureColumn("mistaken", "mistaken", { from: "sm" }),
  figureColumn("mistakes", "mistakes"),
  numberColumn(
    "duration",
    "Length",
    (row) => (row.durationMs === null ? "–" : formatDuration(row.durationMs)),
    { hidden: true },
  ),
  numberColumn("started", "Started", (row) => <QuietTime value={row.startedAt} />, { from: "sm" }),
];

const WITH_OUTPUT = COLUMNS.toSpliced(-2, 0, figureColumn("output", "output", { estimated: () => true }));

export function SessionsTable({ listing }: { listing: Listing<SessionRow> }): ReactNode {
  return (
    <DataTable
      name="sessions"
      columns={listing.rows.some((row) => row.output !== null) ? WITH_OUTPUT : COLUMNS}
      listing={listing}
      filters={<Narrowings without="retries" />}
      csv={{ list: "sessions" }}
      empty={
        <EmptyState icon={<MessagesSquare />} title="No sessions yet" action={IMPORT_LOGS}>
          A session is one agent's run. Each reads as a timeline of its calls, with every mistake beside the
          retries that it cost.
        </EmptyState>
      }
    />
  );
}
