import type { ReactNode } from "react";
import type { FigureName } from "../ui/figures.ts";

export interface Column<Row> {
  /** Also its name in `?sort=`. */
  id: string;
  header: string;
  cell(row: Row): ReactNode;
  /** Set by `figureColumn`. */
  figure?: { name: FigureName; field: string };
  /** Makes it sortable, and says which way the first click goes. */
  sort?: "asc" | "desc";
  /** Right-aligned, in figures of even width. */
  numeric?: boolean;
  /** Takes the room that is left and cuts its text to fit. It cannot be hidden. */
  main?: boolean;
  /** Until chosen from the Columns menu. */
  hidden?: boolean;
  /** Left out of windows narrower than this. */
  from?: "sm" | "md" | "lg" | "xl";
}

const FROM = { sm: "max-sm:hidden", md: "max-md:hidden", lg: "max-lg:hidden", xl: "max-xl:hidden" };

export function cellClass<Row>(column: Column<Row>): string {
  return [
    "px-2.5 first:pl-4 last:pr-4",
    column.main
      ? "w-full min-w-28 max-w-0 max-sm:wrap-anywhere max-sm:overflow-hidden sm:min-w-44 sm:truncate"
      : "max-w-60 truncate xl:min-w-20",
    column.numeric ? "text-right tabular-nums" : "text-left",
    column.from ? FROM[column.from] : "",
  ].join(" ");
}
