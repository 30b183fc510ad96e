"use client";

import { History } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { useAction } from "../ui/use-action.ts";

export const restoreVersion = (tool: string, version: number, seen: number): Promise<{ version: number }> =>
  api("POST /contracts/restore", { tool, version, seen });

export function RestoreVersion({
  tool,
  version,
  current,
}: {
  tool: string;
  version: number;
  current: number;
}): ReactNode {
  const { run, busy } = useAction();
  const restore = (): Promise<boolean> =>
    run(() => restoreVersion(tool, version, current), {
      done: (made) =>
        made.version === current
          ? `The contract is as in version ${version} already.`
          : `Restored version ${version}, as version ${made.version}.`,
      undo: (made) => restoreVersion(tool, current, made.version),
    });
  return (
    <Button size="sm" busy={busy} onClick={restore}>
      <History /> Restore this version
    </Button>
  );
}
