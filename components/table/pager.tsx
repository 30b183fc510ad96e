"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Paging } from "@/lib/queries/list.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import type { ParamChanges } from "../ui/href.ts";
import { useUrlState } from "../ui/use-url-state.ts";

/** Keeps the page in the URL. `onTurn` makes that change in its place, for a list that shows the wait or changes more. */
export function Pager({
  page,
  size,
  total,
  onTurn,
}: Paging & { onTurn?(changes: ParamChanges): void }): ReactNode {
  const { set } = useUrlState();
  const last = Math.min(total, page * size);
  const turn = (next: number): void => {
    (onTurn ?? set)({ page: next > 1 ? next : null });
    window.scrollTo({ top: 0 });
  };
  return (
    <div className="flex min-h-7 items-center justify-end gap-1.5 text-muted text-xs tabular-nums">
      <span className="px-1">
        {formatCount((page - 1) * size + 1)}–{formatCount(last)} of {formatCount(total)}
      </span>
      {total > size && (
        <>
          <Button size="icon" aria-label="Previous page" disabled={page <= 1} onClick={() => turn(page - 1)}>
            <ChevronLeft />
          </Button>
          <Button size="icon" aria-label="Next page" disabled={last >= total} onClick={() => turn(page + 1)}>
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}
