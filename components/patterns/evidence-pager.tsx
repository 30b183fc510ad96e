"use client";

import type { ReactNode } from "react";
import { Pager } from "../table/pager.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

export function EvidencePager(paging: { page: number; size: number; total: number }): ReactNode {
  const { set } = useUrlState();
  return (
    <div className="-my-1">
      <Pager {...paging} onPage={(page) => set({ page: page > 1 ? page : null })} />
    </div>
  );
}
