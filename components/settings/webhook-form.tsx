"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { Field, Input } from "../ui/field.tsx";
import { useAction } from "../ui/use-action.ts";

export function WebhookForm({ host }: { host: string | null }): ReactNode {
  const { run, busy } = useAction();
  const [url, setUrl] = useState("");
  const [secret, setSecret] = useState("");
  const [error, setError] = useState("");
  const save = (event: FormEvent): void => {
    event.preventDefault();
    setError("");
    const send = async (): Promise<void> => {
      setSecret((await api("PUT /webhook", { url, dashboardUrl: window.location.origin })).secret);
      setUrl("");
    };
    void run(send, { done: "Saved the webhook", onError: setError });
  };
  return (
    <form onSubmit={save} className="flex flex-col gap-3">
      <Field
        label="Webhook address"
        error={error}
        hint={
          host
            ? `Announcing to ${host}. A new address gets a new secret.`
            : "A Slack incoming webhook, or your own."
        }
      >
        <Input mono required type="url" value={url} onChange={(event) => setUrl(event.target.value)} />
      </Field>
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
              onClick={() => run(() => api("DELETE /webhook", {}), { done: "Removed the webhook" })}
            >
              Remove webhook
            </Button>
          </>
        )}
      </div>
    </form>
  );
}
