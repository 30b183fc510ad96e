"use client";

import clsx from "clsx";
import { Check, ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>(
  {},
);

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
  /** One Input, Select or Textarea, which takes the label. */
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      <FieldContext
        value={{ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": !!error }}
      >
        {children}
      </FieldContext>
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs", error ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-panel px-2.5 text-ink -outline-offset-1 placeholder:text-faint disabled:opacity-50 aria-invalid:border-bad";

/** For commands and names: monospace, and no help from the keyboard. */
type Mono = { mono?: boolean };
const VERBATIM = { spellCheck: false, autoCapitalize: "off", autoCorrect: "off", autoComplete: "off" };

export function Input({ mono, className, ...rest }: ComponentProps<"input"> & Mono): ReactNode {
  const classes = clsx(CONTROL, "h-8", mono && "font-mono text-xs", className);
  return <input {...use(FieldContext)} {...(mono && VERBATIM)} {...rest} className={classes} />;
}

export function Textarea({ mono, className, ...rest }: ComponentProps<"textarea"> & Mono): ReactNode {
  const classes = clsx(CONTROL, "py-1.5", mono && "font-mono text-xs", className);
  return <textarea rows={3} {...use(FieldContext)} {...(mono && VERBATIM)} {...rest} className={classes} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative block min-w-0", className)}>
      <select
        {...use(FieldContext)}
        {...rest}
        className={clsx(CONTROL, "h-8 appearance-none truncate pr-7")}
      />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
    </span>
  );
}

/** With no `label`, give it an `aria-label`. */
export function Checkbox({
  label,
  className,
  ...rest
}: ComponentProps<"input"> & { label?: ReactNode }): ReactNode {
  return (
    <label className={clsx("inline-flex min-h-6 min-w-6 cursor-pointer items-center gap-2", className)}>
      <span className="grid shrink-0 place-items-center *:col-start-1 *:row-start-1">
        <input
          type="checkbox"
          {...rest}
          className="peer size-3.5 cursor-pointer appearance-none rounded-sm border border-faint checked:border-accent-solid checked:bg-accent-solid disabled:opacity-50"
        />
        <Check className="pointer-events-none invisible size-3 stroke-3 text-white peer-checked:visible" />
      </span>
      {label}
    </label>
  );
}

/** A Select's options, from their labels by value, or from values that are their own labels. */
export const optionsOf = (labels: Record<string, string> | string[]): ReactNode =>
  (Array.isArray(labels) ? labels.map((value) => [value, value]) : Object.entries(labels)).map(
    ([value, label]) => (
      <option key={value} value={value}>
        {label}
      </option>
    ),
  );

type SuggestProps = Parameters<typeof Input>[0] & { options?: readonly string[] };

/** Any text, with the browser's own list of suggestions. */
export function Suggest({ options = [], ...input }: SuggestProps): ReactNode {
  const id = useId();
  return (
    <>
      <Input mono list={options.length > 0 ? id : undefined} {...input} />
      <datalist id={id}>
        {[...new Set(options)].map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </>
  );
}
