"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { VerboseRow } from "@/lib/queries/verbose-commands.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCompact, formatPercent } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Estimate } from "../ui/stat.tsx";
import { categoryColor } from "../ui/words.ts";

const COLUMNS: Column<VerboseRow>[] = [
  nameColumn("command", "Command", ({ tool, command }) => ({
    name: `${tool} ${command}`,
    href: href("/sessions", { tool, command: command || " ", sort: "-output" }),
  })),
  {
    id: "share",
    header: "Share of all output",
    from: "lg",
    cell: (row) => (
      <span className="flex items-center gap-2 text-muted text-xs tabular-nums">
        <span className="h-2 w-32 rounded-xs bg-raised">
          <span
            className="block h-full rounded-xs"
            style={{ width: `${row.share * 100}%`, background: categoryColor("verbose") }}
          />
        </span>
        {formatPercent(row.share)}
      </span>
    ),
  },
  figureColumn("calls", "calls", { from: "sm" }),
  numberColumn("perCall", "Tokens per call", (row) => <Estimate>{formatCompact(row.perCall)}</Estimate>, {
    from: "sm",
  }),
  figureColumn("output", "tokens", { estimated: () => true }),
];

export function VerboseTable({ listing, tool }: { listing: Listing<VerboseRow>; tool?: string }): ReactNode {
  return (
    <>
      <p className="text-muted">
        An agent pays for all that a command prints, even when the call works. Tokens are estimated from the
        size of the output.
      </p>
      <DataTable
        name="commands"
        columns={COLUMNS}
        listing={listing}
        csv={{ list: "verbose", params: tool ? { tool } : {} }}
        empty={
          <EmptyState icon={<ScrollText />} title="No output yet">
            Once logs are imported, commands are ranked here by the tokens that their output spends.
          </EmptyState>
        }
      />
    </>
  );
}
