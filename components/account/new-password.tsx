import type { ReactNode } from "react";
import { SHORTEST_PASSWORD } from "@/lib/services/team/roles.ts";
import { Field, Input } from "../ui/field.tsx";

export function NewPassword({ label }: { label: string }): ReactNode {
  return (
    <Field label={label} hint={`${SHORTEST_PASSWORD} characters or more.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={SHORTEST_PASSWORD}
        required
      />
    </Field>
  );
}
