import type { ReactNode } from "react";
import { Field, Input } from "../ui/field.tsx";
import { EntranceForm } from "./entrance-form.tsx";

export function SignInForm(props: { next: string; provider: string | null; failure: string }): ReactNode {
  return (
    <EntranceForm action="sign-in" submit="Sign in" {...props}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </EntranceForm>
  );
}
