import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "../ui/link.tsx";

export interface BarItem {
  label: string;
  value: number;
  /** The value, as it should read. */
  figure: ReactNode;
  note?: ReactNode;
  href?: string;
  color?: string;
}

const ROW = "col-span-full grid min-h-8 grid-cols-subgrid items-center rounded-md px-2";

/** Labelled horizontal bars, each a link to the rows behind it. `fill` spreads them over the panel; `wide` is for long labels. */
export function BarList({
  items,
  fill,
  wide,
}: {
  items: BarItem[];
  fill?: boolean;
  wide?: boolean;
}): ReactNode {
  const most = Math.max(...items.map((item) => item.value)) || 1;
  return (
    <div
      className={clsx(
        "-mx-2 grid gap-x-3",
        wide
          ? "grid-cols-[minmax(0,5fr)_minmax(1rem,1fr)_auto_auto]"
          : "grid-cols-[fit-content(40%)_minmax(2rem,1fr)_auto_auto]",
        fill && "h-full",
      )}
    >
      {items.map(({ label, value, figure, note, href, color = "var(--color-accent-solid)" }) => {
        const cells = (
          <>
            <span className="truncate" title={label}>
              {label}
            </span>
            <span
              className="h-2 rounded-xs"
              style={{ background: color, width: value > 0 ? `max(2px, ${(value / most) * 100}%)` : 0 }}
            />
            <span className="text-right font-medium tabular-nums">{figure}</span>
            <span className="whitespace-nowrap text-right text-muted text-xs tabular-nums">{note}</span>
          </>
        );
        return href ? (
          <Link key={label} href={href} className={`${ROW} hover:bg-raised`}>
            {cells}
          </Link>
        ) : (
          <div key={label} className={ROW}>
            {cells}
          </div>
        );
      })}
    </div>
  );
}
