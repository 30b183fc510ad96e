"use client";

import type { ReactNode } from "react";
import type { Paging } from "@/lib/queries/list.ts";
import { Pager } from "../table/pager.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

export function EvidencePager(paging: Paging): ReactNode {
  const { set } = useUrlState();
  return (
    <div className="-my-1">
      <Pager {...paging} onPage={(page) => set({ page: page > 1 ? page : null })} />
    </div>
  );
}
