"use client";

import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { TrialSummary } from "@/lib/services/trials/read.ts";
import { describeRules } from "@/lib/trials/runs.ts";
import type { Column } from "../table/column.ts";
import { numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { Badge, StatusBadge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatPercent, plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Time } from "../ui/time.tsx";
import { capitalize } from "../ui/words.ts";

const COLUMNS: Column<TrialSummary>[] = [
  {
    id: "name",
    header: "Trial",
    main: true,
    sort: "asc",
    cell: (row) => (
      <>
        <Link href={`/trials/${row.id}`} className="font-medium">
          {plainText(row.name)} <span className="font-mono font-normal text-muted text-xs">{row.id}</span>
        </Link>{" "}
        {row.dry && <Badge>Dry</Badge>}
      </>
    ),
  },
  {
    id: "tool",
    header: "Tool",
    sort: "asc",
    from: "lg",
    cell: (row) => <span className="font-mono text-xs">{plainText(row.tool)}</span>,
  },
  { id: "agent", header: "Agent", from: "xl", cell: (row) => plainText(row.agent) },
  { id: "rules", header: "Rules", from: "sm", cell: (row) => capitalize(describeRules(row)) },
  {
    id: "status",
    header: "Status",
    from: "sm",
    cell: (row) => (
      <>
        <StatusBadge status={row.status} />{" "}
        <span className="text-muted text-xs">
          {row.status !== "done"
            ? `${row.ended} of ${row.planned}`
            : row.unfinished > 0 && `${row.unfinished} unfinished`}
        </span>
      </>
    ),
  },
  {
    id: "calls",
    header: "Calls",
    numeric: true,
    from: "lg",
    cell: (row) => <Figure name="calls" value={row.calls} />,
  },
  { id: "failed", header: "Failed", numeric: true, cell: (row) => formatPercent(row.failed / row.calls) },
  {
    id: "passed",
    header: "Tasks passed",
    numeric: true,
    from: "md",
    cell: (row) => (row.tasksChecked > 0 ? `${row.tasksPassed} of ${row.tasksChecked}` : "–"),
  },
  numberColumn("started", "Started", (row) => <Time value={row.startedAt} />, { from: "md" }),
];

function compare(selected: TrialSummary[]): ReactNode {
  const [before, after] = selected.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  if (!before || !after || selected.length > 2 || before.tool !== after.tool)
    return <span className="text-muted text-xs">Select two trials of one tool to compare them.</span>;
  return (
    <ButtonLink size="sm" variant="primary" href={href(`/trials/${after.id}`, { against: before.id })}>
      Compare
    </ButtonLink>
  );
}

export function TrialsTable({ listing }: { listing: Listing<TrialSummary> }): ReactNode {
  return (
    <DataTable
      name="trials"
      columns={COLUMNS}
      listing={listing}
      bulk={compare}
      empty={
        <EmptyState icon={<Scale />} title="No trial has run yet">
          A trial gives tasks to an agent and records its calls of your tool. Run one without rules and one
          with them, and this page shows whether they helped.
        </EmptyState>
      }
    />
  );
}
