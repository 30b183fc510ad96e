import type { ReactNode } from "react";

interface RowProps {
  title: ReactNode;
  detail: ReactNode;
  /** Controls, at its right. */
  children: ReactNode;
}

export function Row({ title, detail, children }: RowProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
      <div className="wrap-anywhere min-w-0 flex-1 basis-56">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">{title}</p>
        <div className="mt-0.5 text-muted text-xs">{detail}</div>
      </div>
      <div className="flex items-center gap-2">{children}</div>
    </li>
  );
}
