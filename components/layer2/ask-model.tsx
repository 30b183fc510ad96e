"use client";

import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/lib/api/client.ts";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-action.ts";

export function AskModel({ id }: { id: string }): ReactNode {
  const { run, busy } = useAction();
  const [preview, setPreview] = useState<RouteOutput<"GET /patterns/{id}/advice/preview"> | null>(null);
  const show = (): Promise<boolean> =>
    run(() => api("GET /patterns/{id}/advice/preview", { id }).then(setPreview));
  return (
    <>
      <Button size="sm" busy={busy} onClick={show}>
        Ask a model…
      </Button>
      {preview && (
        <FormDialog
          open
          wide
          onOpenChange={() => setPreview(null)}
          title={`Ask ${preview.model}`}
          description={`This text, and nothing else, will be sent to ${preview.host}.`}
          submit="Send"
          onSubmit={() => api("POST /patterns/{id}/advice", { id, digest: preview.digest })}
        >
          <CodeBlock>{preview.text}</CodeBlock>
        </FormDialog>
      )}
    </>
  );
}
