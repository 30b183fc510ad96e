"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import type { Settings } from "@/lib/services/settings/settings.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Failure } from "../ui/failure.tsx";
import { Checkbox, Field, Input, Textarea } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { useDraft } from "../ui/use-draft.ts";

interface Fields {
  terms: string;
  days: string;
  second: boolean;
}

/** Only what the person has changed. */
const changesOf = ({ terms, days, second }: Partial<Fields>): Partial<Settings> => ({
  redactTerms: terms
    ?.split("\n")
    .map((term) => term.trim())
    .filter(Boolean),
  retentionDays: days === undefined ? undefined : Number(days) || null,
  secondApprover: second,
});

export function CatalogSection({ settings }: { settings: Settings }): ReactNode {
  const { typed, type, save, error, busy } = useDraft<Settings, Fields>(settings);
  const [short, setShort] = useState<string>();
  const [confirming, setConfirming] = useState(false);
  const wanted = changesOf(typed);
  const send = (): Promise<boolean> =>
    save((seen) => api("PATCH /settings", { ...wanted, seen }), "Settings saved");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const tooShort = wanted.redactTerms?.find((term) => term.length < 3);
    setShort(tooShort);
    if (tooShort) return;
    if ((wanted.retentionDays ?? Infinity) < (settings.retentionDays ?? Infinity)) setConfirming(true);
    else void send();
  };
  return (
    <Panel title="Privacy and approval">
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Field
          label="Terms to redact"
          hint="One a line: customers, hosts, code names. They are removed, as keys and passwords always are: also from what is stored already, which cannot be undone."
        >
          <Textarea
            name="terms"
            mono
            rows={4}
            value={typed.terms ?? settings.redactTerms.join("\n")}
            onChange={({ target }) => type({ terms: target.value })}
          />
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
            value={typed.days ?? settings.retentionDays ?? ""}
            onChange={({ target }) => type({ days: target.value })}
          />
        </Field>
        <div>
          <Checkbox
            name="second"
            checked={typed.second ?? settings.secondApprover}
            onChange={({ target }) => type({ second: target.checked })}
            label="Require a second approver"
          />
          <p className="text-muted text-xs">
            In a team, whoever wrote or last edited a rule may not approve it.
          </p>
        </div>
        {short && (
          <Notice tone="bad">“{short}” is too short to redact; a term needs three characters or more.</Notice>
        )}
        <Failure error={error} />
        <Button type="submit" variant="primary" busy={busy} className="self-start">
          Save settings
        </Button>
      </form>
      {confirming && (
        <FormDialog
          open
          onOpenChange={() => setConfirming(false)}
          title={`Keep only ${plural(wanted.retentionDays ?? 0, "day")}?`}
          description="The text of older calls is deleted within a minute, and cannot be brought back."
          submit="Save and delete"
          danger
          onSubmit={send}
        />
      )}
    </Panel>
  );
}
