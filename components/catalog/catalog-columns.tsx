import type { CatalogRow } from "@/lib/queries/catalog-list.ts";
import { Sparkline } from "../charts/sparkline.tsx";
import type { Column } from "../table/column.ts";
import { figureColumn, numberColumn } from "../table/columns.tsx";
import { CategoryChip, LayerChip, StatusBadge } from "../ui/badge.tsx";
import { Link } from "../ui/link.tsx";
import { Time } from "../ui/time.tsx";
import { categoryColor, KIND_LABELS } from "../ui/words.ts";
import { WrongRight } from "./wrong-right.tsx";

export type TrendedRow = CatalogRow & { trend: number[] };

export const CATALOG_COLUMNS: Column<TrendedRow>[] = [
  {
    id: "tool",
    header: "Pattern",
    main: true,
    sort: "asc",
    cell: (row) => (
      <Link href={`/patterns/${row.id}`} className="wrap-anywhere block whitespace-normal leading-6">
        <WrongRight pattern={row} />
      </Link>
    ),
  },
  {
    id: "category",
    header: "Category",
    sort: "asc",
    from: "xl",
    cell: (row) => <CategoryChip category={row.category} />,
  },
  { id: "kind", header: "Kind", hidden: true, cell: (row) => KIND_LABELS[row.kind] },
  {
    id: "trend",
    header: "Trend",
    from: "xl",
    cell: (row) => <Sparkline values={row.trend} color={categoryColor(row.category)} />,
  },
  figureColumn("mistakes", "count", { from: "lg" }),
  figureColumn("sessions", "sessions", { from: "lg" }),
  figureColumn("retries", "retries", { from: "sm" }),
  figureColumn("wasted", "wasted"),
  figureColumn("tokens", "tokens", { from: "lg", estimated: (row) => row.estimated }),
  figureColumn("durationMs", "durationMs", { id: "time", hidden: true, estimated: (row) => row.estimated }),
  numberColumn("firstSeen", "First seen", (row) => <Time value={row.firstSeen} />, { hidden: true }),
  numberColumn("lastSeen", "Last seen", (row) => <Time value={row.lastSeen} />, { hidden: true }),
  { id: "layer", header: "Layer", hidden: true, cell: (row) => <LayerChip layer={row.layer} /> },
  {
    id: "status",
    header: "Status",
    sort: "asc",
    from: "sm",
    cell: (row) => <StatusBadge status={row.status} />,
  },
];
