"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { Button } from "../ui/button.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { useAction } from "../ui/use-action.ts";

export function ModelForm({
  adviser,
}: {
  adviser: { baseUrl: string; model: string; hasKey: boolean } | null;
}): ReactNode {
  const { run, busy } = useAction();
  const [key, setKey] = useState("");
  const [error, setError] = useState("");
  const save = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setError("");
    const form = new FormData(event.currentTarget);
    const input = { baseUrl: String(form.get("baseUrl")), model: String(form.get("model")), key };
    void run(() => api("PUT /adviser", input).then(() => setKey("")), {
      done: "Model advice is on",
      onError: setError,
    });
  };
  return (
    <form onSubmit={save} className="flex flex-col gap-3">
      <div className="grid gap-3 md:grid-cols-3">
        <Field label="Endpoint" hint="OpenAI-compatible; it usually ends in /v1.">
          <Input mono required type="url" name="baseUrl" defaultValue={adviser?.baseUrl} />
        </Field>
        <Field label="Model">
          <Input mono required name="model" defaultValue={adviser?.model} />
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
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="flex gap-2">
        <Button type="submit" size="sm" disabled={busy}>
          {adviser ? "Save model" : "Turn on"}
        </Button>
        {adviser && (
          <Button
            size="sm"
            variant="ghost"
            disabled={busy}
            onClick={() => run(() => api("DELETE /adviser", {}), { done: "Model advice is off" })}
          >
            Turn off
          </Button>
        )}
      </div>
    </form>
  );
}
