import clsx from "clsx";
import type { ReactNode } from "react";

interface PanelProps {
  /** Becomes an h2, and the region's name. */
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a list or table that runs to the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, description, actions, flush, className, children }: PanelProps): ReactNode {
  return (
    <section
      aria-label={title}
      className={clsx("flex min-w-0 flex-col rounded-lg border bg-panel", className)}
    >
      {title && (
        <div
          className={clsx("flex flex-wrap items-start gap-x-4 gap-y-2 px-4 pt-3", flush && "border-b pb-3")}
        >
          <div className="min-w-0 flex-1 basis-48">
            <h2 className="wrap-anywhere font-semibold">{title}</h2>
            {description && <p className="mt-0.5 text-muted text-xs">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={clsx("min-w-0 flex-1", flush ? "overflow-clip rounded-b-lg" : "p-4")}>{children}</div>
    </section>
  );
}
