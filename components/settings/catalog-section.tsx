"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import type { Settings } from "@/lib/services/settings/settings.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Checkbox, Field, Input, Textarea } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { useAction } from "../ui/use-action.ts";

function settingsOf(form: FormData): Settings {
  return {
    redactTerms: String(form.get("terms"))
      .split("\n")
      .map((term) => term.trim())
      .filter(Boolean),
    retentionDays: Number(form.get("days")) || null,
    secondApprover: form.has("second"),
  };
}

export function CatalogSection({ settings }: { settings: Settings }): ReactNode {
  const { run, busy } = useAction();
  const [error, setError] = useState("");
  const [unconfirmed, setUnconfirmed] = useState<Settings | null>(null);
  const save = (wanted: Settings): Promise<boolean> =>
    run(() => api("PATCH /settings", wanted), { done: "Settings saved", onError: setError });
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const wanted = settingsOf(new FormData(event.currentTarget));
    const short = wanted.redactTerms.find((term) => term.length < 3);
    setError(short ? `“${short}” is too short to redact; a term needs three characters or more.` : "");
    if (short) return;
    if ((wanted.retentionDays ?? Infinity) < (settings.retentionDays ?? Infinity)) setUnconfirmed(wanted);
    else void save(wanted);
  };
  return (
    <Panel title="Privacy and approval">
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field
          label="Terms to redact"
          hint="One a line: customers, hosts, code names. They are removed from calls imported from now on, as keys and passwords always are."
        >
          <Textarea name="terms" mono rows={4} defaultValue={settings.redactTerms.join("\n")} />
        </Field>
        <Field
          label="Days to keep the text of calls"
          hint="Leave it empty to keep everything. Counts, rules, reviews and releases always stay."
        >
          <Input
            name="days"
            type="number"
            min={1}
            max={36_500}
            placeholder="For ever"
            className="max-w-32"
            defaultValue={settings.retentionDays ?? ""}
          />
        </Field>
        <div>
          <Checkbox
            name="second"
            defaultChecked={settings.secondApprover}
            label="Require a second approver"
          />
          <p className="text-muted text-xs">
            In a team, whoever wrote or last edited a rule may not approve it.
          </p>
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
        <Button type="submit" variant="primary" busy={busy} className="self-start">
          Save settings
        </Button>
      </form>
      {unconfirmed && (
        <FormDialog
          open
          onOpenChange={() => setUnconfirmed(null)}
          title={`Keep only ${plural(unconfirmed.retentionDays ?? 0, "day")}?`}
          description="The text of older calls is deleted within a minute, and cannot be brought back."
          submit="Save and delete"
          danger
          onSubmit={() => save(unconfirmed)}
        />
      )}
    </Panel>
  );
}
