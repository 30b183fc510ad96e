import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/context.ts";
import { JoinForm } from "@/components/account/join-form.tsx";
import { providerFailure } from "@/components/account/provider-failure.ts";
import { ButtonLink } from "@/components/ui/button.tsx";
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
      <JoinForm
        {...{ code, email, reset, provider }}
        failure={providerFailure(param(params, "error"), email)}
      />
    </>
  );
}
