"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Paging } from "@/lib/queries/list.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";

export function Pager({ page, size, total, onPage }: Paging & { onPage(page: number): void }): ReactNode {
  const last = Math.min(total, page * size);
  const turn = (next: number): void => {
    onPage(next);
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
