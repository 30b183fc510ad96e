"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { useAction } from "../ui/use-action.ts";

export function UnmergeButton({ id, into }: { id: string; into: string }): ReactNode {
  const { run, busy } = useAction();
  const unmerge = (): Promise<boolean> =>
    run(() => api("POST /patterns/unmerge", { ids: [id] }), {
      done: "Unmerged",
      undo: () => api("POST /patterns/merge", { ids: [id], into }),
    });
  return (
    <Button size="sm" busy={busy} onClick={unmerge}>
      Unmerge
    </Button>
  );
}
