"use client";

import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type MouseEvent, type ReactNode, useRef } from "react";
import { Checkbox } from "../ui/field.tsx";
import { Figure } from "../ui/figure.tsx";
import { FIGURES } from "../ui/figures.ts";
import { useHotkeys } from "../ui/use-hotkeys.ts";
import { type Column, cellClass } from "./column.ts";
import type { DataTableModel } from "./use-data-table.ts";

interface TableGridProps<Row extends { id: string }> {
  label: string;
  table: DataTableModel<Row>;
  columns: Column<Row>[];
  selectable: boolean;
  totals?: Record<string, number>;
}

/** A click anywhere on a row follows its first link, unless it was meant for something else. */
function followRow(event: MouseEvent<HTMLTableRowElement>): void {
  const { target, currentTarget: row } = event;
  if (!(target instanceof Element) || !row.contains(target) || getSelection()?.toString()) return;
  if (!target.closest("a, button, label, input, select, [role=menu]")) row.querySelector("a")?.click();
}

export function TableGrid<Row extends { id: string }>({
  label,
  table,
  columns,
  selectable,
  totals,
}: TableGridProps<Row>): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const focused = (): number =>
    [...(body.current?.rows ?? [])].findIndex((row) => row.matches(":focus-within"));
  const move = (step: number): void =>
    body.current?.rows[Math.max(0, focused() + step)]?.querySelector<HTMLElement>("a, button")?.focus();
  const rows = table.getRowModel().rows;
  useHotkeys("Lists", [
    { keys: "j", label: "Next row", run: () => move(1) },
    { keys: "k", label: "Previous row", run: () => move(-1) },
    ...(selectable
      ? [{ keys: "x", label: "Select the row", run: () => rows[focused()]?.toggleSelected() }]
      : []),
  ]);
  const shown = table.getVisibleLeafColumns().flatMap((model) => {
    const column = columns.find(({ id }) => id === model.id);
    return column ? [{ model, column }] : [];
  });
  return (
    <table aria-label={label} className="w-full">
      <thead className="text-muted text-xs">
        <tr className="h-9">
          {selectable && (
            <th className="w-0 pl-4">
              <Checkbox
                aria-label="Select all rows"
                className="align-middle"
                checked={rows.every((row) => row.getIsSelected())}
                onChange={(event) => table.toggleAllRowsSelected(event.target.checked)}
              />
            </th>
          )}
          {shown.map(({ model, column }) => {
            const sorted = model.getIsSorted();
            const Arrow = sorted === "asc" ? ArrowUp : ArrowDown;
            return (
              <th
                key={column.id}
                title={column.figure && FIGURES[column.figure.name].meaning}
                aria-sort={sorted ? `${sorted}ending` : undefined}
                className={clsx(cellClass(column), "font-medium")}
              >
                {column.sort ? (
                  <button
                    type="button"
                    onClick={() => model.toggleSorting()}
                    className={clsx(
                      "inline-flex h-7 items-center gap-1 hover:text-ink",
                      sorted && "text-ink",
                    )}
                  >
                    {column.header} {sorted && <Arrow className="size-3" />}
                  </button>
                ) : (
                  column.header
                )}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody ref={body}>
        {rows.map((row, index) => (
          <tr
            key={row.id}
            onClick={followRow}
            className={clsx(
              "h-10 border-t has-[a]:cursor-pointer [&_a]:scroll-my-24",
              row.getIsSelected() ? "bg-accent-soft" : "hover:bg-canvas has-focus-visible:bg-canvas",
            )}
          >
            {selectable && (
              <td className="pl-4">
                <Checkbox
                  aria-label={`Select row ${index + 1}`}
                  className="align-middle"
                  checked={row.getIsSelected()}
                  onChange={() => row.toggleSelected()}
                />
              </td>
            )}
            {shown.map(({ column }) => (
              <td key={column.id} className={clsx(cellClass(column), "py-1.5")}>
                {column.cell(row.original)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      {totals && (
        <tfoot>
          <tr className="h-9 border-t font-medium text-xs">
            {selectable && <td />}
            {shown.map(({ column }) => {
              const total = column.figure && totals[column.figure.field];
              return (
                <td key={column.id} className={cellClass(column)}>
                  {column.main && "Total of all pages"}
                  {column.figure && total !== undefined && <Figure name={column.figure.name} value={total} />}
                </td>
              );
            })}
          </tr>
        </tfoot>
      )}
    </table>
  );
}
