"use client";

import { type ReactNode, use } from "react";
import { Field, optionsOf, Select } from "@/components/ui/field.tsx";
import { MEASURE_UNITS, UNITS } from "@/lib/runtime/normalize/units.ts";
import type { RuleType } from "@/lib/runtime/rule.ts";
import { EditingContext, Group, List, Prose, Switch, Text } from "./controls.tsx";
import { takesKey, takesUnit } from "./form.ts";
import { Reshape } from "./reshape-fields.tsx";
import type { Suggestions } from "./use-suggestions.ts";
import { EntriesEditor, ValueEditor } from "./value-editor.tsx";

const ALIAS_OF = { param: "A flag or parameter", command: "A command", tool: "The tool itself" };
const COERCE_TO = {
  array: "A list",
  object: "An object",
  number: "A number",
  integer: "A whole number",
  boolean: "True or false",
  string: "Text",
};

const unitChoices = (none: string, units: string[]): Record<string, string> =>
  Object.fromEntries([["", none], ...units.map((unit) => [unit, unit.replace("-", " ")])]);

function Choose({
  name,
  label,
  choices,
}: {
  name: "of" | "coerceTo" | "unit" | "fromUnit";
  label: string;
  choices: Record<string, string>;
}): ReactNode {
  const { form, errors, set } = use(EditingContext);
  return (
    <Field label={label} error={errors[name]}>
      <Select value={form[name]} onChange={(event) => set({ [name]: event.target.value })}>
        {optionsOf(choices)}
      </Select>
    </Field>
  );
}

function Param({ params, argv, optional }: Suggestions & { optional?: string }): ReactNode {
  const what = argv
    ? "A flag, or #1 for the first argument."
    : "A dotted path; * stands for any key or index.";
  return (
    <Text name="param" label="Parameter" options={params} hint={optional ? `${what} ${optional}` : what} />
  );
}

function Site(known: Suggestions & { optional?: string }): ReactNode {
  const { form } = use(EditingContext);
  return (
    <>
      <Param {...known} />
      {(known.argv || form.path) && (
        <Text name="path" label="Path inside its value" hint="Only for a flag whose value is JSON." />
      )}
    </>
  );
}

function Alias({ params, commands }: Suggestions): ReactNode {
  const { form } = use(EditingContext);
  const { of } = form;
  const hint = of === "command" ? "The whole command path." : undefined;
  return (
    <>
      <Choose name="of" label="Another name for" choices={ALIAS_OF} />
      <Text name="from" label="Callers write" hint={hint} className="col-start-1" />
      <Text
        name="to"
        label="The real name"
        hint={hint}
        options={{ param: params, command: commands, tool: [] }[of]}
      />
      <List name="also" label="Callers also write" />
      {takesUnit(form) && (
        <Choose
          name="unit"
          label="Convert an amount or date to"
          choices={unitChoices("Keep the value as it is", UNITS)}
        />
      )}
      {takesUnit(form) && form.unit && (
        <Choose
          name="fromUnit"
          label="A bare number counts"
          choices={unitChoices("Unknown: leave the call alone", MEASURE_UNITS)}
        />
      )}
    </>
  );
}

function Normalize(known: Suggestions): ReactNode {
  const { form, errors, set } = use(EditingContext);
  return (
    <>
      <Site {...known} />
      <Group label="Values" hint="What callers write matches in any letter case." error={errors.mappings}>
        <EntriesEditor
          mapping
          label="Mapping"
          options={known.values}
          value={form.mappings}
          onChange={(mappings) => set({ mappings })}
        />
      </Group>
      <Switch name="list" label="The value is a comma list: map each item" />
    </>
  );
}

function Coerce(known: Suggestions): ReactNode {
  const { form } = use(EditingContext);
  return (
    <>
      <Site {...known} />
      <Choose name="coerceTo" label="Turn it into" choices={COERCE_TO} />
      {form.coerceTo === "array" && (
        <Text name="separator" label="Split text at" hint="Left blank, the text is one item." />
      )}
      {takesUnit(form) && (
        <Choose
          name="unit"
          label={form.coerceTo === "string" ? "As a date, from" : "An amount or date counts"}
          choices={unitChoices("No unit", UNITS)}
        />
      )}
      {takesKey(form) && (
        <Text
          name="key"
          label={form.coerceTo === "object" ? "Put it under the key" : "Take it from the key"}
          hint="Only where the value is an object's one member."
        />
      )}
    </>
  );
}

function Ignore(known: Suggestions): ReactNode {
  return (
    <>
      <Param {...known} params={[]} />
      {known.argv && <Switch name="takesValue" label="The next word is its value: drop that too" />}
    </>
  );
}

function Default(known: Suggestions): ReactNode {
  const { form, errors, set } = use(EditingContext);
  return (
    <>
      <Param {...known} />
      <Group
        label="When it is missing, set it to"
        hint={known.argv && "True adds a bare flag, and a list repeats the flag."}
        error={errors.value}
      >
        <ValueEditor
          label="Value"
          options={known.values}
          value={form.value}
          onChange={(value) => set({ value })}
        />
      </Group>
    </>
  );
}

function Quote(known: Suggestions): ReactNode {
  return (
    <>
      <Param {...known} optional="Left blank, any argument." />
      <Text name="characters" label="If it holds any of" hint="Left blank: ? * [ ] { } &" />
    </>
  );
}

function Reject(known: Suggestions): ReactNode {
  return (
    <>
      <Site {...known} optional="With no condition at all, every call is refused." />
      <List name="values" label="Refused values" placeholder="Any" />
      <Text name="contains" label="Only if it contains" />
      <Switch name="expansion" label="Only where the shell would expand that text" />
      <Switch name="strict" label="Refuse whatever the contract does not allow" />
      <Prose
        name="message"
        label="What to do instead"
        hint="The agent reads this, so name the call that works."
      />
      <List name="choices" label="Valid choices" options={known.values} />
    </>
  );
}

const FAILED_OUTPUT = {
  name: "contains",
  label: "When a failed call prints",
  hint: "Plain text, not a pattern.",
  className: "col-span-full",
} as const;

function Hint(): ReactNode {
  return (
    <>
      <Text {...FAILED_OUTPUT} />
      <List name="also" label="Or when it prints" />
      <Prose name="advice" label="Advice" hint="Added after the tool's own output." />
    </>
  );
}

function Retry(): ReactNode {
  return (
    <>
      <Text {...FAILED_OUTPUT} />
      <Text name="attempts" label="Attempts in all" placeholder="3" />
      <Text name="delayMs" label="First delay, in ms" placeholder="500" />
    </>
  );
}

function Forgive(): ReactNode {
  const { errors } = use(EditingContext);
  return (
    <>
      <Switch name="spelling" label="Spelling: letter case, separators, plurals and shortenings" />
      <Switch name="types" label="Types: a number or JSON in a string, one value for a list" />
      <Switch name="empties" label="Empties: null or empty text for an optional that refuses it" />
      <Switch name="places" label="Places: a flag for an argument, a flat input for a wrapped one" />
      {errors.places && <p className="col-span-full text-bad text-xs">Choose at least one.</p>}
    </>
  );
}

const Trim = (): ReactNode => <List name="paths" label="Fields to drop" placeholder="items.*.avatar_url" />;

export const TYPE_FIELDS: Record<RuleType, (known: Suggestions) => ReactNode> = {
  alias: Alias,
  normalize: Normalize,
  coerce: Coerce,
  ignore: Ignore,
  default: Default,
  reshape: Reshape,
  quote: Quote,
  reject: Reject,
  hint: Hint,
  retry: Retry,
  forgive: Forgive,
  trim: Trim,
};
