"use client";

import {
  type ColumnVisibilityState,
  columnVisibilityFeature,
  createColumnHelper,
  functionalUpdate,
  type ReactTable,
  rowSelectionFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { useEffect, useMemo, useState } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import type { Column } from "./column.ts";

const features = tableFeatures({ rowSortingFeature, rowSelectionFeature, columnVisibilityFeature });

export type DataTableModel<Row extends { id: string }> = ReactTable<typeof features, Row>;

/** Which columns show is a habit of this browser, so it stays out of the URL. */
function useVisibility(name: string): [ColumnVisibilityState, (next: ColumnVisibilityState) => void] {
  const key = `sancho-columns-${name}`;
  const [chosen, setChosen] = useState<ColumnVisibilityState>({});
  useEffect(() => {
    const stored = new URLSearchParams(localStorage.getItem(key) ?? "");
    setChosen(Object.fromEntries([...stored].map(([id, shown]) => [id, shown === "true"])));
  }, [key]);
  const choose = (next: ColumnVisibilityState): void => {
    setChosen(next);
    localStorage.setItem(
      key,
      String(new URLSearchParams(Object.entries(next).map((pair) => pair.map(String)))),
    );
  };
  return [chosen, choose];
}

export function useDataTable<Row extends { id: string }>(
  name: string,
  columns: Column<Row>[],
  listing: Listing<Row>,
  onSort: (sort: string) => void,
): DataTableModel<Row> {
  const [chosen, choose] = useVisibility(name);
  const definitions = useMemo(() => {
    const helper = createColumnHelper<typeof features, Row>();
    return helper.columns(
      columns.map(({ id, sort, main }) =>
        helper.accessor((row): string => row.id, {
          id,
          enableSorting: sort !== undefined,
          sortDescFirst: sort === "desc",
          enableHiding: !main,
        }),
      ),
    );
  }, [columns]);
  const columnVisibility = useMemo(
    () =>
      Object.fromEntries(
        columns.map(({ id, hidden }) => [id, chosen[id] ?? (!hidden || id === listing.sort)]),
      ),
    [columns, chosen, listing.sort],
  );
  const sorting = useMemo(
    () => [{ id: listing.sort, desc: listing.descending }],
    [listing.sort, listing.descending],
  );
  return useTable({
    features,
    columns: definitions,
    data: listing.rows,
    getRowId: (row) => row.id,
    manualSorting: true,
    enableSortingRemoval: false,
    enableMultiSort: false,
    state: { sorting, columnVisibility },
    onColumnVisibilityChange: (update) => choose(functionalUpdate(update, columnVisibility)),
    onSortingChange: (update) => {
      const [next] = functionalUpdate(update, sorting);
      if (next) onSort(`${next.desc ? "-" : ""}${next.id}`);
    },
  });
}
