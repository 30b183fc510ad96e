"use client";

import { CircleCheck } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { api } from "@/lib/api/client.ts";
import type { FailureRow } from "@/lib/queries/failure-list.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { QuietTime } from "../ui/time.tsx";
import { useAction } from "../ui/use-action.ts";
import { causeHref, causeLabel } from "./cause.ts";

function Promote({ id }: { id: string }): ReactNode {
  const { run, busy } = useAction();
  const promote = (promoted: boolean): Promise<unknown> =>
    api("POST /failures/{id}/promote", { id, promoted });
  return (
    <Button
      size="sm"
      busy={busy}
      onClick={() =>
        run(() => promote(true), {
          done: "Promoted: it is now among the patterns.",
          undo: () => promote(false),
        })
      }
    >
      Promote
    </Button>
  );
}

const COLUMNS: Column<FailureRow>[] = [
  nameColumn("signature", "Cause", (row) => ({ name: causeLabel(row.signature), href: causeHref(row.id) }), {
    sort: undefined,
    className: "max-sm:line-clamp-4",
  }),
  {
    id: "tool",
    header: "Tool",
    sort: "asc",
    from: "sm",
    cell: (row) => <span className="font-mono text-muted text-xs">{plainText(row.tool)}</span>,
  },
  figureColumn("failures", "count", { from: "sm" }),
  figureColumn("spent", "tokens", { estimated: (row) => row.estimated }),
  numberColumn("sessions", "Sessions", (row) => formatCount(row.sessions), { from: "lg" }),
  numberColumn("lastSeen", "Last seen", (row) => <QuietTime value={row.lastSeen} />, { from: "xl" }),
];

const PROMOTE: Column<FailureRow> = {
  id: "promote",
  header: "Action",
  numeric: true,
  cell: (row) => <Promote id={row.id} />,
};

export function FailuresTable({
  listing,
  mayPromote,
}: {
  listing: Listing<FailureRow>;
  mayPromote: boolean;
}): ReactNode {
  const columns = useMemo(() => (mayPromote ? [...COLUMNS, PROMOTE] : COLUMNS), [mayPromote]);
  return (
    <DataTable
      name="failures"
      columns={columns}
      listing={listing}
      csv={{ list: "failures" }}
      empty={<EmptyState icon={<CircleCheck />} title="No ordinary failures" />}
    />
  );
}
