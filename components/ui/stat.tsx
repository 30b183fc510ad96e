import type { ReactNode } from "react";
import { Link } from "./link.tsx";

/** Marks a figure that comes from text sizes, since the log held no token counts or times. */
export function Estimate({ when = true, children }: { when?: boolean; children: ReactNode }): ReactNode {
  if (!when) return children;
  return (
    <span title="An estimate: some logs hold no token counts or times">
      <span className="font-normal text-muted">≈</span>
      {children}
    </span>
  );
}

interface StatProps {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  /** The rows behind the figure. */
  href?: string;
  /** Beside the figure: a Sparkline or a Badge. */
  aside?: ReactNode;
}

export function Stat({ label, value, note, href, aside }: StatProps): ReactNode {
  const body = (
    <>
      <span className="block text-muted text-xs">{label}</span>
      <span className="mt-1 flex flex-wrap items-center justify-between gap-x-2">
        <span className="font-semibold text-2xl tabular-nums tracking-tight">{value}</span>
        {aside}
      </span>
      {note && <span className="mt-0.5 block text-muted text-xs">{note}</span>}
    </>
  );
  const box = "min-w-0 flex-1 basis-34 bg-panel px-4 py-3 -outline-offset-2";
  if (!href) return <div className={box}>{body}</div>;
  return (
    <Link href={href} className={`${box} hover:bg-raised`}>
      {body}
    </Link>
  );
}

export function StatRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex shrink-0 flex-wrap gap-px overflow-hidden rounded-lg border bg-line">{children}</div>
  );
}
