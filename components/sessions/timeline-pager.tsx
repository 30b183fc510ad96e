"use client";

import { type ReactNode, useEffect } from "react";
import type { Paging } from "@/lib/queries/list.ts";
import { Pager } from "../table/pager.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

/** Pages the timeline, and brings the call that `?call=` names into view. */
export function TimelinePager({ page, size, total }: Paging): ReactNode {
  const { params, set } = useUrlState();
  const sought = params.get("call");
  useEffect(() => {
    // A frame later, so that it follows the router's own scroll to the top.
    const frame = requestAnimationFrame(() =>
      document.getElementById(`call-${sought}`)?.scrollIntoView({ block: "center" }),
    );
    return () => cancelAnimationFrame(frame);
  }, [sought]);
  if (total <= size) return null;
  return <Pager page={page} size={size} total={total} onTurn={(turn) => set({ ...turn, call: null })} />;
}
