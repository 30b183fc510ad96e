import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/context.ts";
import { EntranceForm } from "@/components/account/entrance-form.tsx";
import { providerFailure } from "@/components/account/provider-failure.ts";
import { Field, Input } from "@/components/ui/field.tsx";
import { getHost } from "@/lib/api/host.ts";
import { localPath } from "@/lib/api/local-path.ts";
import { param } from "@/lib/queries/filter.ts";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageProps): Promise<ReactNode> {
  const params = await searchParams;
  const next = localPath(param(params, "next"));
  const { alone, provider } = await getHost().entrance();
  if (alone) redirect(next);
  return (
    <>
      <h1 className="font-semibold text-base">Sign in</h1>
      <EntranceForm
        action="sign-in"
        submit="Sign in"
        next={next}
        provider={provider}
        failure={providerFailure(param(params, "error"))}
      >
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </EntranceForm>
      <p className="text-muted text-xs">New here, or locked out? An admin can send you a link.</p>
    </>
  );
}
