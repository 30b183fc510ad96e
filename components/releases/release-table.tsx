"use client";

import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { ReleaseRow } from "@/lib/queries/release-list.ts";
import type { Column } from "../table/column.ts";
import { DataTable } from "../table/data-table.tsx";
import { Badge } from "../ui/badge.tsx";
import { formatCount } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Time } from "../ui/time.tsx";
import { countWords } from "./rule-diff.tsx";

const COLUMNS: Column<ReleaseRow>[] = [
  {
    id: "release",
    header: "Release",
    main: true,
    sort: "desc",
    cell: ({ number, current, rollbackOf, note }) => (
      <span className="flex items-center gap-2">
        <Link href={`/releases/${number}`} className="font-medium">
          Release {number}
        </Link>
        {current && <Badge tone="good">Current</Badge>}
        {rollbackOf && <Badge tone="warn">Rollback to {rollbackOf}</Badge>}
        <span className="truncate text-muted">{note}</span>
      </span>
    ),
  },
  {
    id: "changes",
    header: "Changes",
    from: "md",
    cell: (release) => <span className="text-muted">{countWords(release)}</span>,
  },
  { id: "rules", header: "Rules", sort: "desc", numeric: true, cell: ({ rules }) => formatCount(rules) },
  { id: "author", header: "Author", sort: "asc", from: "md", cell: ({ author }) => author },
  { id: "published", header: "Published", from: "sm", cell: ({ createdAt }) => <Time value={createdAt} /> },
];

export function ReleaseTable({ listing }: { listing: Listing<ReleaseRow> }): ReactNode {
  return (
    <DataTable name="releases" columns={COLUMNS} listing={listing} csv={{ list: "releases" }} empty={null} />
  );
}
