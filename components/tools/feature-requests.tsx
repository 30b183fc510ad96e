"use client";

import { Download, Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import type { FeatureRequest } from "@/lib/queries/feature-requests.ts";
import type { Listing } from "@/lib/queries/list.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import type { Column } from "../table/column.ts";
import { DataTable } from "../table/data-table.tsx";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";

function download(name: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}

function MarkdownExport({ requests, label }: { requests: FeatureRequest[]; label: string }): ReactNode {
  const text = requests.map((request) => request.markdown).join("\n");
  return (
    <Dialog
      wide
      title="Export as Markdown"
      description="It quotes your logs, so read it before you post it in public."
      trigger={<Button size="sm">{label}</Button>}
    >
      <CodeBlock copy={false}>{text}</CodeBlock>
      <div className="mt-3 flex justify-end gap-2">
        <CopyButton text={text}>Copy</CopyButton>
        <Button
          size="sm"
          onClick={() => download(`feature-request${requests.length > 1 ? "s" : ""}.md`, text)}
        >
          <Download /> Download
        </Button>
      </div>
    </Dialog>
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
  {
    id: "sessions",
    header: "Sessions",
    numeric: true,
    sort: "desc",
    cell: (row) => formatCount(row.sessions),
  },
  {
    id: "count",
    header: "Attempts",
    numeric: true,
    sort: "desc",
    from: "sm",
    cell: (row) => formatCount(row.count),
  },
  {
    id: "retries",
    header: "Retries",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => formatCount(row.retries),
  },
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
  );
}
