"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import type { RouteOutput } from "@/lib/api/client.ts";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { Failure } from "../ui/failure.tsx";
import { Field, Input } from "../ui/field.tsx";
import { useAction } from "../ui/use-action.ts";
import { useDraft } from "../ui/use-draft.ts";

export function ModelForm({ adviser }: Pick<RouteOutput<"GET /adviser">, "adviser">): ReactNode {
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
  );
}
