"use client";

import clsx from "clsx";
import { Columns3, Download, SearchX, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Listing } from "@/lib/queries/list.ts";
import { Button, buttonClass, IconButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Definitions } from "../ui/figure.tsx";
import { href, type ParamChanges } from "../ui/href.ts";
import { Menu, MenuCheck } from "../ui/menu.tsx";
import { useUrlState } from "../ui/use-url-state.ts";
import type { Column } from "./column.ts";
import { Pager } from "./pager.tsx";
import { SearchBox } from "./search-box.tsx";
import { TableGrid } from "./table-grid.tsx";
import { useDataTable } from "./use-data-table.ts";

interface DataTableProps<Row> {
  /** What the rows are, in the plural: `patterns`. */
  name: string;
  /** Defined outside the component, or memoised. A row leads where its first link does. */
  columns: Column<Row>[];
  listing: Listing<Row>;
  /** The list's name in lib/queries/csv-lists.ts, with any parameters that the page's URL lacks. */
  csv?: { list: string; params?: ParamChanges };
  /** ParamPickers. */
  filters?: ReactNode;
  /** Buttons for the selected rows; giving them turns selection on. */
  bulk?: (selected: Row[], clear: () => void) => ReactNode;
  /** When the list is empty although nothing narrows it. */
  empty: ReactNode;
}

const NOT_FILTERS = ["sort", "page", "tab"];

/** A list that the server sorts, searches, filters and pages, all by the URL. */
export function DataTable<Row extends { id: string }>(props: DataTableProps<Row>): ReactNode {
  const { name, columns, listing, csv, filters, bulk, empty } = props;
  const { params, set, pending } = useUrlState();
  const table = useDataTable(name, columns, listing, (sort) => set({ sort }));
  const selected = table.getRowModel().rows.flatMap((row) => (row.getIsSelected() ? [row.original] : []));
  const clear = (): void => table.resetRowSelection(true);
  const narrowing = [...params.keys()].filter((key) => !NOT_FILTERS.includes(key));
  if (listing.total === 0 && narrowing.length === 0 && !pending) {
    return <div className="rounded-lg border bg-panel">{empty}</div>;
  }
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-center gap-1.5">
        <SearchBox label={`Search ${name}`} />
        {filters}
        <div className="ml-auto flex gap-0.5">
          <Menu
            trigger={
              <Button size="sm" variant="ghost">
                <Columns3 /> Columns
              </Button>
            }
          >
            {columns
              .filter((column) => !column.main)
              .map(({ id, header }) => (
                <MenuCheck
                  key={id}
                  checked={table.getColumn(id)?.getIsVisible()}
                  onCheckedChange={(shown) => table.getColumn(id)?.toggleVisibility(shown)}
                  onSelect={(event) => event.preventDefault()}
                >
                  {header}
                </MenuCheck>
              ))}
          </Menu>
          {csv && (
            <a
              download
              href={href(`/csv/${csv.list}`, { ...csv.params, page: null }, params.toString())}
              className={buttonClass({ size: "sm", variant: "ghost" })}
            >
              <Download /> Export CSV
            </a>
          )}
        </div>
      </div>
      <div
        aria-busy={pending}
        className={clsx("overflow-x-auto rounded-lg border bg-panel", pending && "cursor-progress")}
      >
        {listing.total > 0 ? (
          <TableGrid
            label={name}
            table={table}
            columns={columns}
            selectable={bulk !== undefined}
            totals={listing.totals}
          />
        ) : (
          <EmptyState
            icon={<SearchX />}
            title={`No ${name} match`}
            action={
              <Button onClick={() => set(Object.fromEntries(narrowing.map((key) => [key, null])))}>
                Clear search and filters
              </Button>
            }
          />
        )}
      </div>
      {listing.total > 0 && <Pager {...listing} onTurn={set} />}
      <Definitions
        names={columns.flatMap(({ id, figure }) =>
          figure && listing.total > 0 && table.getColumn(id)?.getIsVisible() ? figure.name : [],
        )}
      />
      {bulk && selected.length > 0 && (
        <fieldset
          aria-label="Selected rows"
          className="floating sticky bottom-4 mx-auto flex flex-wrap items-center gap-1.5 p-1.5"
        >
          <span className="px-2 font-medium text-xs tabular-nums">{selected.length} selected</span>
          {bulk(selected, clear)}
          <IconButton label="Clear selection" onClick={clear}>
            <X />
          </IconButton>
        </fieldset>
      )}
    </div>
  );
}
