import clsx from "clsx";
import { Figure } from "../ui/figure.tsx";
import { FIGURES, type FigureName } from "../ui/figures.ts";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import type { Column } from "./column.ts";

type NumberField<Row> = { [Key in keyof Row]: Row[Key] extends number | null ? Key : never }[keyof Row] &
  string;

interface Options<Row> extends Partial<Column<Row>> {
  estimated?(row: Row): boolean;
  /** The rows behind it, where the row's own link does not open them. */
  href?(row: Row): string;
}

/** Right-aligned, and sorted from the largest down. */
export function numberColumn<Row>(
  id: string,
  header: string,
  cell: Column<Row>["cell"],
  options?: Partial<Column<Row>>,
): Column<Row> {
  return { id, header, numeric: true, sort: "desc", cell, ...options };
}

/** A sortable column of a defined figure, which the table explains and, where the list sums it, totals. */
export function figureColumn<Row>(
  name: FigureName,
  field: NumberField<Row>,
  { estimated, href, ...options }: Options<Row> = {},
): Column<Row> {
  const cell: Column<Row>["cell"] = (row) => {
    const figure = <Figure name={name} value={Number(row[field])} estimated={estimated?.(row)} />;
    if (!href) return figure;
    return row[field] === 0 ? (
      <span className="text-muted">{figure}</span>
    ) : (
      <Link href={href(row)} className="inline-block min-w-6 py-0.5 hover:underline">
        {figure}
      </Link>
    );
  };
  return numberColumn(field, FIGURES[name].label, cell, { figure: { name, field }, ...options });
}

/** The main column, for a name or a line from the logs: it is shown as plain text, and opens its row. */
export function nameColumn<Row>(
  id: string,
  header: string,
  read: (row: Row) => { name: string; href: string },
  { className, ...options }: Partial<Column<Row>> & { className?: string } = {},
): Column<Row> {
  const cell: Column<Row>["cell"] = (row) => {
    const { name, href } = read(row);
    return (
      <Link href={href} title={plainText(name)} className={clsx("font-mono text-xs", className)}>
        {plainText(name)}
      </Link>
    );
  };
  return { id, header, main: true, sort: "asc", cell, ...options };
}
