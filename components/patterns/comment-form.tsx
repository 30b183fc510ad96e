"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { Textarea } from "../ui/field.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { useAction } from "../ui/use-action.ts";

export function CommentForm({ id }: { id: string }): ReactNode {
  const { run, busy } = useAction();
  const [body, setBody] = useState("");
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!busy && body.trim() && (await run(() => api("POST /patterns/{id}/comments", { id, body }))))
      setBody("");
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
      <Button type="submit" size="sm" busy={busy} disabled={!body.trim()}>
        Comment <Kbd keys="mod+Enter" hint />
      </Button>
    </form>
  );
}
