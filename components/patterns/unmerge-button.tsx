"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { named } from "../review/changes.ts";
import { useChange } from "../review/use-change.ts";
import { Button } from "../ui/button.tsx";

export function UnmergeButton({ id, into }: { id: string; into: string }): ReactNode {
  const { make, busy } = useChange();
  const unmerge = (): Promise<boolean> =>
    make(
      named((change) =>
        api("POST /patterns/unmerge", { ids: [id], seen: { [id]: { mergedIntoId: into } }, change }),
      ),
      "Unmerged",
    );
  return (
    <Button size="sm" busy={busy} onClick={unmerge}>
      Unmerge
    </Button>
  );
}
