import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/context.ts";
import { EntranceForm } from "@/components/account/entrance-form.tsx";
import { NewPassword } from "@/components/account/new-password.tsx";
import { providerFailure } from "@/components/account/provider-failure.ts";
import { ButtonLink } from "@/components/ui/button.tsx";
import { Field, Input } from "@/components/ui/field.tsx";
import { getHost } from "@/lib/api/host.ts";
import { param } from "@/lib/queries/filter.ts";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage({ searchParams }: PageProps): Promise<ReactNode> {
  const params = await searchParams;
  const code = param(params, "code") ?? "";
  const { invitation, provider } = await getHost().entrance(code);
  if (!invitation) {
    return (
      <>
        <h1 className="font-semibold text-base">This link no longer works</h1>
        <p className="text-muted">A link works once, within seven days. Ask an admin for another.</p>
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </>
    );
  }
  const { email, role, author, reset } = invitation;
  return (
    <>
      <div>
        <h1 className="font-semibold text-base">{reset ? "Choose a new password" : "Join the team"}</h1>
        <p className="wrap-anywhere mt-1 text-muted">
          {reset
            ? "This signs you out everywhere else."
            : `${author} has invited you, with the role of ${role}.`}
        </p>
      </div>
      <EntranceForm
        action="join"
        submit={reset ? "Save and sign in" : "Join"}
        next="/"
        {...{ code, provider }}
        failure={providerFailure(param(params, "error"), email)}
      >
        <Field label="Email">
          <Input type="email" autoComplete="username" value={email} readOnly className="bg-raised" />
        </Field>
        {!reset && (
          <Field label="Name">
            <Input name="name" autoComplete="name" maxLength={100} required autoFocus />
          </Field>
        )}
        <NewPassword label="Password" />
      </EntranceForm>
    </>
  );
}
