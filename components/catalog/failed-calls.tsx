"use client";

import type { ReactNode } from "react";
import type { FailedCall } from "@/lib/queries/failed-calls.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { QuietTime } from "../ui/time.tsx";
import { causeLabel } from "./cause.ts";

const COLUMNS: Column<FailedCall>[] = [
  nameColumn(
    "text",
    "Call",
    ({ id, sessionId, text }) => ({
      name: plainText(text) || "Past the retention period",
      href: `/sessions/${sessionId}?call=${id}`,
    }),
    { sort: undefined, className: "max-sm:line-clamp-3" },
  ),
  figureColumn("spent", "tokens", { estimated: (row) => row.estimated }),
  numberColumn("time", "When", (row) => <QuietTime value={row.time} />, { from: "sm" }),
];

/** The calls that failed for one cause. */
export function FailedCalls({ listing }: { listing: Listing<FailedCall> }): ReactNode {
  const [first] = listing.rows;
  return (
    <>
      {first && (
        <h2 className="wrap-anywhere leading-6">
          Calls of <Code>{first.tool}</Code> that failed with <Code>{causeLabel(first.signature)}</Code>
        </h2>
      )}
      <DataTable name="calls" columns={COLUMNS} listing={listing} empty={null} />
    </>
  );
}
