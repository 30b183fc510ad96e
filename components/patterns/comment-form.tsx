"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { Failure } from "../ui/failure.tsx";
import { Textarea } from "../ui/field.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { useAction } from "../ui/use-action.ts";

export function CommentForm({ id }: { id: string }): ReactNode {
  const { run, busy } = useAction();
  const [body, setBody] = useState("");
  const [error, setError] = useState<unknown>(null);
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (busy || !body.trim()) return;
    setError(null);
    const sent = await run(() => api("POST /patterns/{id}/comments", { id, body }), { onError: setError });
    // What was typed meanwhile stays.
    if (sent) setBody((now) => (now.startsWith(body) ? now.slice(body.length).trimStart() : now));
  };
  return (
    <form onSubmit={submit} className="mt-3 flex flex-col items-end gap-2">
      <Textarea
        aria-label="Comment"
        placeholder="Leave a comment…"
        rows={2}
        value={body}
        onChange={(event) => setBody(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && submit(event)}
      />
      <Failure error={error} />
      <Button type="submit" size="sm" busy={busy} disabled={!body.trim()}>
        Comment <Kbd keys="mod+Enter" hint />
      </Button>
    </form>
  );
}
