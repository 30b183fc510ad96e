"use client";

import { useRouter } from "next/navigation";
import type { ComponentProps } from "react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { allSent } from "../review/outbox.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { toast } from "../ui/toast.tsx";
import { useHotkeys } from "../ui/use-hotkeys.ts";

/** Its children stand above the note, and say what will change. */
interface ReleaseDialogProps extends Omit<ComponentProps<typeof FormDialog>, "onSubmit"> {
  publish(note: string): Promise<{ version: number }>;
}

export function ReleaseDialog({ publish, children, ...dialog }: ReleaseDialogProps): ReactNode {
  const router = useRouter();
  const submit = async (form: FormData): Promise<void> => {
    // It waits its turn behind approvals that are still on their way.
    await allSent();
    const { version } = await publish(String(form.get("note")));
    toast(`Published release ${version}`);
    router.push(`/releases/${version}`);
  };
  return (
    <FormDialog {...dialog} onSubmit={submit}>
      {children}
      <Field label="Note" hint="Optional. It stays with the release.">
        <Input name="note" maxLength={5000} autoComplete="off" placeholder="What this release is for" />
      </Field>
    </FormDialog>
  );
}

interface PublishButtonProps {
  version: number;
  /** Of the draft on the page. */
  digest: string;
  changes: string;
  blocked: boolean;
  /** No rule has changed, so a release would only bring newer contracts. */
  quiet: boolean;
}

export function PublishButton({ version, digest, changes, blocked, quiet }: PublishButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  useHotkeys("Releases", [
    { keys: "p", label: "Publish the draft", disabled: blocked, run: () => setOpen(true) },
  ]);
  return (
    <ReleaseDialog
      open={open}
      onOpenChange={setOpen}
      title={`Publish release ${version}?`}
      description={`Rules: ${changes}. A release never changes, and runtimes that follow this dashboard will pick it up.`}
      submit="Publish"
      publish={(note) => api("POST /releases", { note, digest })}
      trigger={
        <Button variant={quiet ? "ghost" : "primary"} disabled={blocked}>
          {quiet ? "Publish again" : `Publish release ${version}`} <Kbd keys="p" hint />
        </Button>
      }
    />
  );
}
