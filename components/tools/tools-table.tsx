"use client";

import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { ToolRow } from "@/lib/queries/tool-list.ts";
import type { Column } from "../table/column.ts";
import { DataTable } from "../table/data-table.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount, formatPercent, plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";

function figure(count: number, path: string, { name }: ToolRow): ReactNode {
  if (count === 0) return <span className="text-muted">0</span>;
  return (
    <Link href={href(path, { tool: name })} className="inline-block min-w-6 py-0.5 hover:underline">
      {formatCount(count)}
    </Link>
  );
}

const COLUMNS: Column<ToolRow>[] = [
  {
    id: "name",
    header: "Tool",
    main: true,
    sort: "asc",
    cell: (row) => (
      <Link href={`/tools/${row.id}`} className="font-mono text-xs">
        {plainText(row.name)}
      </Link>
    ),
  },
  {
    id: "form",
    header: "Kind",
    from: "xl",
    cell: (row) => <span className="text-muted">{row.form === "argv" ? "Program" : "Server"}</span>,
  },
  {
    id: "contract",
    header: "Contract",
    sort: "desc",
    from: "lg",
    cell: (row) =>
      row.contractVersion ? `Version ${row.contractVersion}` : <span className="text-muted">None</span>,
  },
  {
    id: "calls",
    header: "Calls",
    numeric: true,
    sort: "desc",
    from: "sm",
    cell: (row) => figure(row.calls, "/sessions", row),
  },
  {
    id: "mistaken",
    header: "Wrong",
    numeric: true,
    sort: "desc",
    cell: (row) => figure(row.mistaken, "/catalog", row),
  },
  {
    id: "rate",
    header: "Rate",
    numeric: true,
    sort: "desc",
    cell: (row) => (row.rate ? formatPercent(row.rate) : <span className="text-muted">–</span>),
  },
  {
    id: "patterns",
    header: "Patterns",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => figure(row.patterns, "/catalog", row),
  },
  {
    id: "retries",
    header: "Retries",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => figure(row.retries, "/catalog", row),
  },
  {
    id: "rules",
    header: "Approved rules",
    numeric: true,
    sort: "desc",
    from: "xl",
    cell: (row) => figure(row.rules, "/rules", row),
  },
];

export function ToolsTable({ listing }: { listing: Listing<ToolRow> }): ReactNode {
  return (
    <DataTable
      name="tools"
      columns={COLUMNS}
      listing={listing}
      csv={{ list: "tools" }}
      empty={
        <EmptyState
          icon={<Wrench />}
          title="No tools yet"
          action={
            <ButtonLink variant="primary" href="/imports">
              Import logs
            </ButtonLink>
          }
        >
          Every program and server that agents call appears here. You can also add a contract now, or draft a
          tool that does not exist yet.
        </EmptyState>
      }
    />
  );
}
