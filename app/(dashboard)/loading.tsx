import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton.tsx";

const ROWS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2", "w-2/3", "w-1/4"];

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading">
      <div className="flex h-12 items-center border-b bg-panel px-4 lg:px-6">
        <Skeleton className="h-4 w-28" />
      </div>
      <div className="m-4 divide-y rounded-lg border bg-panel lg:mx-6">
        {ROWS.map((width) => (
          <div key={width} className="flex h-10 items-center justify-between px-4">
            <Skeleton className={`h-3 ${width}`} />
            <Skeleton className="h-3 w-16" />
          </div>
        ))}
      </div>
    </div>
  );
}
