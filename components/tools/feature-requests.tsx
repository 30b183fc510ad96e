"use client";

import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import type { FeatureRequest } from "@/lib/queries/feature-requests.ts";
import type { Listing } from "@/lib/queries/list.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import type { Column } from "../table/column.ts";
import { numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { MarkdownDialog } from "./markdown-dialog.tsx";

function MarkdownExport({ requests, label }: { requests: FeatureRequest[]; label: string }): ReactNode {
  const text = requests.map((request) => request.markdown).join("\n");
  return (
    <MarkdownDialog label={label} file={`feature-request${requests.length > 1 ? "s" : ""}.md`} text={text} />
  );
}

const COLUMNS: Column<FeatureRequest>[] = [
  {
    id: "tool",
    header: "What agents wanted",
    main: true,
    sort: "asc",
    cell: (row) => (
      <Link href={`/patterns/${row.id}`}>
        <WrongRight pattern={{ ...row, replacement: null }} />
      </Link>
    ),
  },
  numberColumn("sessions", "Sessions", (row) => formatCount(row.sessions)),
  numberColumn("count", "Attempts", (row) => formatCount(row.count), { from: "sm" }),
  numberColumn("retries", "Retries", (row) => formatCount(row.retries), { from: "lg" }),
  {
    id: "export",
    header: "Export",
    numeric: true,
    from: "sm",
    cell: (row) => <MarkdownExport requests={[row]} label="Markdown" />,
  },
];

export function FeatureRequests({
  listing,
  tool,
}: {
  listing: Listing<FeatureRequest>;
  tool?: string;
}): ReactNode {
  return (
    <>
      <p className="text-muted">
        Impossible operations: things that agents expect and the tool cannot do. No rule can absorb these;
        build them, or reject them with a hint.
      </p>
      <DataTable
        name="feature requests"
        columns={COLUMNS}
        listing={listing}
        csv={{ list: "feature-requests", params: tool ? { tool } : {} }}
        bulk={(rows) => <MarkdownExport requests={rows} label="Export as Markdown" />}
        empty={
          <EmptyState icon={<Lightbulb />} title="No impossible operations">
            When agents try something that a tool's contract has nothing like, it is ranked here as a feature
            request. Without a contract, Sancho cannot tell.
          </EmptyState>
        }
      />
    </>
  );
}
