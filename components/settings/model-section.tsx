"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import type { RouteOutput } from "@/lib/api/client.ts";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Failure } from "../ui/failure.tsx";
import { Field, Input } from "../ui/field.tsx";
import { formatCount, formatDuration } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";
import { useAction } from "../ui/use-action.ts";
import { useDraft } from "../ui/use-draft.ts";

export function ModelSection({ adviser, usage }: RouteOutput<"GET /adviser">): ReactNode {
  const { settled, settledWithoutModel, patternsAsked, calls, failed, tokens, durationMs } = usage;
  const { run } = useAction();
  const draft = useDraft<typeof adviser, Record<"baseUrl" | "model", string>>(adviser);
  const { busy, error, type } = draft;
  const { baseUrl, model } = { baseUrl: "", model: "", ...adviser, ...draft.typed };
  const [key, setKey] = useState("");
  const save = (event: FormEvent): void => {
    event.preventDefault();
    void draft.save(
      (seen) => api("PUT /adviser", { baseUrl, model, key, seen }).then(() => setKey("")),
      "Model advice is on",
    );
  };
  return (
    <Panel
      title="Model advice"
      description="Lets an architect ask about a pattern that nothing else answers. No model ever decides a call."
      actions={adviser ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>}
    >
      <form onSubmit={save} className="flex flex-col gap-3">
        <div className="grid gap-3 md:grid-cols-3">
          <Field label="Endpoint" hint="OpenAI-compatible; it usually ends in /v1.">
            <Input
              mono
              required
              type="url"
              name="baseUrl"
              value={baseUrl}
              onChange={({ target }) => type({ baseUrl: target.value })}
            />
          </Field>
          <Field label="Model">
            <Input
              mono
              required
              name="model"
              value={model}
              onChange={({ target }) => type({ model: target.value })}
            />
          </Field>
          <Field
            label="API key"
            hint={
              adviser?.hasKey
                ? "One is kept, until the endpoint changes."
                : "If it needs one. It is never shown again."
            }
          >
            <Input
              mono
              type="password"
              autoComplete="new-password"
              value={key}
              onChange={(event) => setKey(event.target.value)}
            />
          </Field>
        </div>
        <Failure error={error} />
        <div className="flex gap-2">
          <Button type="submit" size="sm" disabled={busy}>
            {adviser ? "Save model" : "Turn on"}
          </Button>
          {adviser && (
            <Button
              size="sm"
              variant="ghost"
              disabled={busy}
              onClick={() =>
                run(() => api("DELETE /adviser", { seen: adviser }), { done: "Model advice is off" })
              }
            >
              Turn off
            </Button>
          )}
        </div>
      </form>
      <p className="mt-4 border-t pt-3 text-muted text-xs">
        {settled > 0 &&
          `${formatCount(settledWithoutModel)} of ${plural(settled, "settled pattern")} needed no model. `}
        {calls === 0
          ? "No model has been asked."
          : `One was asked about ${plural(patternsAsked, "pattern")}: ${plural(calls, "call")} (${formatCount(failed)} failed), ${plural(tokens, "token")}, ${formatDuration(durationMs)}.`}
      </p>
    </Panel>
  );
}
