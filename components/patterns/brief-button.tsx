"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { messageOf } from "@/lib/errors.ts";
import { MarkdownDialog } from "../tools/markdown-dialog.tsx";
import { Button } from "../ui/button.tsx";
import { toast } from "../ui/toast.tsx";

/** Fetched on demand, since a brief reads all of its tool's evidence. */
export function BriefButton({ id }: { id: string }): ReactNode {
  const [text, setText] = useState<string | null>(null);
  const open = (): Promise<void> =>
    api("GET /patterns/{id}/brief", { id }).then(
      ({ brief }) => setText(brief),
      (error) => void toast(messageOf(error), { tone: "bad" }),
    );
  return (
    <>
      <Button size="sm" variant="ghost" onClick={open}>
        Brief
      </Button>
      {text !== null && <MarkdownDialog file={`${id}.md`} text={text} onClose={() => setText(null)} />}
    </>
  );
}
