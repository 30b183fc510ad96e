import type { ReactNode } from "react";
import { Field, Input } from "../ui/field.tsx";
import { EntranceForm } from "./entrance-form.tsx";
import { NewPassword } from "./new-password.tsx";

interface JoinFormProps {
  code: string;
  email: string;
  reset: boolean;
  provider: string | null;
  failure: string;
}

export function JoinForm({ email, reset, ...rest }: JoinFormProps): ReactNode {
  return (
    <EntranceForm action="join" submit={reset ? "Save and sign in" : "Join"} next="/" {...rest}>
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
  );
}
