"use client";

import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { FORM_LABELS } from "@/lib/queries/labels.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { ToolRow } from "@/lib/queries/tool-list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { EmptyState, IMPORT_LOGS } from "../ui/empty-state.tsx";
import { NONE } from "../ui/figure.tsx";
import { formatPercent } from "../ui/format.ts";
import { href } from "../ui/href.ts";

const within =
  (path: string, more = {}) =>
  ({ name }: ToolRow): string =>
    href(path, { tool: name, ...more });

const COLUMNS: Column<ToolRow>[] = [
  nameColumn("name", "Tool", ({ id, name }) => ({ name, href: `/tools/${id}` })),
  {
    id: "form",
    header: "Kind",
    from: "xl",
    cell: (row) => <span className="text-muted">{FORM_LABELS[row.form]}</span>,
  },
  {
    id: "contract",
    header: "Contract",
    sort: "desc",
    from: "lg",
    cell: (row) =>
      row.contractVersion ? `Version ${row.contractVersion}` : <span className="text-muted">None</span>,
  },
  figureColumn("calls", "calls", { from: "sm", href: within("/sessions") }),
  figureColumn("mistaken", "mistaken", { href: within("/sessions", { sort: "-mistaken" }) }),
  numberColumn("rate", "Rate", (row) => (row.rate ? formatPercent(row.rate) : NONE)),
  figureColumn("patterns", "patterns", { from: "lg", href: within("/catalog") }),
  figureColumn("retries", "retries", { from: "lg", href: within("/catalog") }),
  figureColumn("rules", "rules", { from: "xl", href: within("/rules", { tab: "approved" }) }),
];

export function ToolsTable({ listing }: { listing: Listing<ToolRow> }): ReactNode {
  return (
    <DataTable
      name="tools"
      columns={COLUMNS}
      listing={listing}
      csv={{ list: "tools" }}
      empty={
        <EmptyState icon={<Wrench />} title="No tools yet" action={IMPORT_LOGS}>
          Every program and server that agents call appears here. You can also add a contract now, or draft a
          tool that does not exist yet.
        </EmptyState>
      }
    />
  );
}
