import type { CatalogRow } from "@/lib/queries/catalog-list.ts";
import { Sparkline } from "../charts/sparkline.tsx";
import type { Column } from "../table/column.ts";
import { CategoryChip, LayerChip, StatusBadge } from "../ui/badge.tsx";
import { formatCompact, formatCount, formatDuration } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Estimate } from "../ui/stat.tsx";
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
  {
    id: "count",
    header: "Mistakes",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => formatCount(row.count),
  },
  {
    id: "sessions",
    header: "Sessions",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => formatCount(row.sessions),
  },
  {
    id: "retries",
    header: "Retries",
    numeric: true,
    sort: "desc",
    from: "sm",
    cell: (row) => formatCount(row.retries),
  },
  {
    id: "wasted",
    header: "Wasted calls",
    numeric: true,
    sort: "desc",
    cell: (row) => <span title="Mistakes and their retries">{formatCount(row.count + row.retries)}</span>,
  },
  {
    id: "tokens",
    header: "Tokens",
    numeric: true,
    sort: "desc",
    from: "lg",
    cell: (row) => <Estimate when={row.estimated}>{formatCompact(row.tokens)}</Estimate>,
  },
  {
    id: "time",
    header: "Time lost",
    numeric: true,
    sort: "desc",
    hidden: true,
    cell: (row) => <Estimate when={row.estimated}>{formatDuration(row.durationMs)}</Estimate>,
  },
  {
    id: "firstSeen",
    header: "First seen",
    numeric: true,
    sort: "desc",
    hidden: true,
    cell: (row) => <Time value={row.firstSeen} />,
  },
  {
    id: "lastSeen",
    header: "Last seen",
    numeric: true,
    sort: "desc",
    hidden: true,
    cell: (row) => <Time value={row.lastSeen} />,
  },
  { id: "layer", header: "Layer", hidden: true, cell: (row) => <LayerChip layer={row.layer} /> },
  {
    id: "status",
    header: "Status",
    sort: "asc",
    from: "sm",
    cell: (row) => <StatusBadge status={row.status} />,
  },
];
