"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import type { RouteOutput } from "@/lib/api/client.ts";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { Failure } from "../ui/failure.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { useAction } from "../ui/use-action.ts";
import { useDraft } from "../ui/use-draft.ts";
import { capitalize } from "../ui/words.ts";

const TONES = { delivered: "good", waiting: "warn", failed: "bad" } as const;

export function WebhookSection({ host, version, deliveries }: RouteOutput<"GET /webhook">): ReactNode {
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
    <Panel
      title="Webhook"
      description="Announces new and regressed patterns, signed and in batches. Old logs announce nothing."
    >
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
      {deliveries.length > 0 && (
        <ul
          aria-label="Last deliveries"
          className="mt-4 flex flex-col gap-1.5 border-t pt-3 text-muted text-xs"
        >
          {deliveries.map(({ id, time, status, attempts, error }) => (
            <li key={id} className="wrap-anywhere">
              <Badge tone={TONES[status]}>{capitalize(status)}</Badge> <Time value={time} />,{" "}
              {plural(attempts, "attempt")}. {error}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
