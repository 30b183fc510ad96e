"use client";

import type { ReactNode } from "react";
import type { AuditRow } from "@/lib/queries/audit-list.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { Column } from "../table/column.ts";
import { DataTable } from "../table/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatClock, formatDate, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";

const PAGES: Record<string, string> = {
  rule: "/rules",
  pattern: "/patterns",
  release: "/releases",
  tool: "/tools",
  contract: "/tools",
};

function subjectOf({ action, subject }: AuditRow): ReactNode {
  const page = PAGES[action.split(".")[0] ?? ""];
  if (!page) return <span className="font-mono text-xs">{subject}</span>;
  return (
    <Link href={`${page}/${encodeURIComponent(subject)}`} className="link font-mono text-xs">
      {subject}
    </Link>
  );
}

function detailOf({ actor, action, detail }: AuditRow): ReactNode {
  const facts = Object.entries(JSON.parse(detail) as object).filter(([, value]) => value !== null);
  const text = plainText(
    facts
      .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
      .join(" · "),
  );
  return (
    <span title={text} className="text-muted">
      <span className="block text-ink sm:hidden">
        {actor} <span className="font-mono text-xs">{action}</span>
      </span>
      {text}
    </span>
  );
}

const COLUMNS: Column<AuditRow>[] = [
  {
    id: "time",
    header: "Time (UTC)",
    sort: "desc",
    cell: ({ time }) => (
      <>
        {formatDate(time)} <span className="max-sm:block">{formatClock(time)}</span>
      </>
    ),
  },
  { id: "actor", header: "Who", from: "sm", cell: (row) => row.actor },
  {
    id: "action",
    header: "Action",
    from: "sm",
    cell: (row) => <span className="font-mono text-xs">{row.action}</span>,
  },
  { id: "subject", header: "Subject", from: "lg", cell: subjectOf },
  { id: "detail", header: "Detail", main: true, cell: detailOf },
];

export function AuditTable({ listing }: { listing: Listing<AuditRow> }): ReactNode {
  return (
    <DataTable
      name="changes"
      columns={COLUMNS}
      listing={listing}
      csv={{ list: "audit" }}
      empty={
        <EmptyState title="Nothing has changed yet">
          Every change is listed here, with who made it.
        </EmptyState>
      }
    />
  );
}
