"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { Failure } from "../ui/failure.tsx";
import { Field, Input } from "../ui/field.tsx";
import { useAction } from "../ui/use-action.ts";
import { useDraft } from "../ui/use-draft.ts";

export function WebhookForm({ host, version }: { host: string | null; version: string }): ReactNode {
  const { run, busy: acting } = useAction();
  const draft = useDraft<string, { url: string }>(version);
  const { url = "" } = draft.typed;
  const busy = acting || draft.busy;
  const [secret, setSecret] = useState("");
  const save = (event: FormEvent): void => {
    event.preventDefault();
    const send = async (seen: string): Promise<void> =>
      setSecret((await api("PUT /webhook", { url, dashboardUrl: window.location.origin, seen })).secret);
    void draft.save(send, "Saved the webhook");
  };
  return (
    <form onSubmit={save} className="flex flex-col gap-3">
      <Field
        label="Webhook address"
        hint={
          host
            ? `Announcing to ${host}. A new address gets a new secret.`
            : "A Slack incoming webhook, or your own."
        }
      >
        <Input
          mono
          required
          type="url"
          value={url}
          onChange={(event) => draft.type({ url: event.target.value })}
        />
      </Field>
      <Failure error={draft.error} />
      {host && secret && (
        <div>
          <p className="mb-1 text-xs">The signing secret. Copy it now: it is not shown again.</p>
          <CodeBlock>{secret}</CodeBlock>
        </div>
      )}
      <div className="flex flex-wrap gap-2">
        <Button type="submit" size="sm" disabled={busy}>
          Save webhook
        </Button>
        {host && (
          <>
            <Button
              size="sm"
              disabled={busy}
              onClick={() => run(() => api("POST /webhook/test", {}), { done: "The test arrived" })}
            >
              Send a test
            </Button>
            <Button
              size="sm"
              variant="ghost"
              disabled={busy}
              onClick={() =>
                run(() => api("DELETE /webhook", { seen: version }), { done: "Removed the webhook" })
              }
            >
              Remove webhook
            </Button>
          </>
        )}
      </div>
    </form>
  );
}
