"use client";

import { createContext, type ReactNode, use } from "react";
import { Checkbox, Field, Suggest, Textarea } from "@/components/ui/field.tsx";
import {
  BLANK_FORM,
  type FormErrors,
  type ListField,
  type RuleForm,
  type SwitchField,
  type TextField,
} from "./form.ts";

interface Editing {
  form: RuleForm;
  errors: FormErrors;
  set(changes: Partial<RuleForm>): void;
}

export const EditingContext = createContext<Editing>({ form: BLANK_FORM, errors: {}, set: () => {} });

interface Labelled<Name> {
  name: Name;
  label: string;
  hint?: ReactNode;
  placeholder?: string;
  options?: readonly string[];
  className?: string;
}

export function Text({ name, label, hint, className, ...input }: Labelled<TextField>): ReactNode {
  const { form, errors, set } = use(EditingContext);
  return (
    <Field label={label} hint={hint} error={errors[name]} className={className}>
      <Suggest {...input} value={form[name]} onChange={(event) => set({ [name]: event.target.value })} />
    </Field>
  );
}

export function Prose({ name, label, hint }: Labelled<TextField>): ReactNode {
  const { form, errors, set } = use(EditingContext);
  return (
    <Field label={label} hint={hint} error={errors[name]} className="col-span-full">
      <Textarea rows={2} value={form[name]} onChange={(event) => set({ [name]: event.target.value })} />
    </Field>
  );
}

export function Switch({ name, label }: Labelled<SwitchField>): ReactNode {
  const { form, set } = use(EditingContext);
  return (
    <Checkbox
      label={label}
      className="col-span-full"
      checked={form[name]}
      onChange={(event) => set({ [name]: event.target.checked })}
    />
  );
}

interface GroupProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  children: ReactNode;
}

/** Like a Field, for several controls. */
export function Group({ label, hint, error, children }: GroupProps): ReactNode {
  return (
    <fieldset className="col-span-full min-w-0">
      <legend className="mb-1 font-medium text-xs">{label}</legend>
      {children}
      {(error || hint) && (
        <p className={`mt-1 text-xs ${error ? "text-bad" : "text-muted"}`}>{error || hint}</p>
      )}
    </fieldset>
  );
}

/** A box for each item, and always one more. */
export function List({ name, label, hint, placeholder, options }: Labelled<ListField>): ReactNode {
  const { form, errors, set } = use(EditingContext);
  const items = [...form[name].slice(0, form[name].findLastIndex(Boolean) + 1), ""];
  return (
    <Group label={label} hint={hint} error={errors[name]}>
      <div className="grid grid-cols-[repeat(auto-fill,minmax(8rem,1fr))] gap-1.5">
        {items.map((item, at) => (
          <Suggest
            // biome-ignore lint/suspicious/noArrayIndexKey: a box is its place
            key={at}
            aria-label={`${label} ${at + 1}`}
            placeholder={at === 0 ? placeholder : "Another…"}
            options={options}
            value={item}
            onChange={(event) => set({ [name]: items.with(at, event.target.value) })}
          />
        ))}
      </div>
    </Group>
  );
}
