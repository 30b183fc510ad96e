import clsx from "clsx";
import type { ReactNode } from "react";

export function Skeleton({ className }: { className: string }): ReactNode {
  return <div className={clsx("rounded-md bg-raised motion-safe:animate-pulse", className)} />;
}
