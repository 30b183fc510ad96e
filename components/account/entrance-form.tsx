"use client";

import { KeyRound } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { messageOf } from "@/lib/errors.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { useInBrowser } from "../ui/use-in-browser.ts";
import { askAuth } from "./ask-auth.ts";

interface EntranceFormProps {
  action: "sign-in" | "join";
  submit: string;
  next: string;
  /** An invitation's. */
  code?: string;
  provider: string | null;
  failure: string;
  children: ReactNode;
}

/** The two ways in: the provider, if there is one, and a form with a password. */
export function EntranceForm({
  action,
  submit,
  next,
  code,
  provider,
  failure,
  children,
}: EntranceFormProps): ReactNode {
  const [error, setError] = useState(failure);
  const [busy, setBusy] = useState(false);
  // Until the script runs, submitting would only reload the page.
  const ready = useInBrowser();
  // A full load, so that nothing drawn for someone else is kept.
  const enter = (answer: Promise<{ url?: string }>): Promise<void> =>
    answer.then(
      ({ url }) => location.assign(url ?? next),
      (thrown: unknown) => {
        setError(messageOf(thrown));
        setBusy(false);
      },
    );
  const send = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setBusy(true);
    void enter(askAuth(action, { ...Object.fromEntries(new FormData(event.currentTarget)), code }));
  };
  return (
    <form method="post" onSubmit={send} className="flex flex-col gap-3">
      {error && <Notice tone="bad">{error}</Notice>}
      {provider && (
        <>
          <Button disabled={!ready} onClick={() => enter(askAuth("oidc", { next, code }))}>
            <KeyRound /> Continue with {provider}
          </Button>
          <p className="flex items-center gap-3 text-muted text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
            or
          </p>
        </>
      )}
      {children}
      <Button type="submit" variant="primary" busy={busy} disabled={!ready} className="mt-1">
        {submit}
      </Button>
    </form>
  );
}
