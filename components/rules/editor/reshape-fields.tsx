"use client";

import { type ReactNode, use } from "react";
import { Code } from "@/components/ui/code.tsx";
import { EditingContext, Group, List, Switch, Text } from "./controls.tsx";
import type { Suggestions } from "./use-suggestions.ts";
import { EntriesEditor } from "./value-editor.tsx";

function JsonTemplate({
  side,
  label,
  commands,
  params,
}: Suggestions & { side: "from" | "to"; label: string }): ReactNode {
  const { form, errors, set } = use(EditingContext);
  const input = `${side}Input` as const;
  return (
    <>
      <Text
        name={`${side}Name`}
        label={`${label}: operation`}
        hint="Only where the rule changes it."
        options={commands}
      />
      <Text
        name={`${side}Rest`}
        label={`${label}: other keys`}
        hint={side === "from" ? "To wrap them, a hole such as {fields}." : "To unwrap an object, its hole."}
      />
      <Group label={`${label}: input`} error={errors[input]}>
        <EntriesEditor
          label={`${label} field`}
          keys={params}
          value={form[input]}
          onChange={(value) => set({ [input]: value })}
        />
      </Group>
    </>
  );
}

export function Reshape(known: Suggestions): ReactNode {
  const { form } = use(EditingContext);
  return (
    <>
      <Switch name="jsonTemplates" label="The tool takes JSON input, not a command line" />
      {form.jsonTemplates ? (
        <>
          <JsonTemplate {...known} side="from" label="Callers write" />
          <JsonTemplate {...known} side="to" label="Rewrite as" />
        </>
      ) : (
        <>
          <Text
            name="from"
            label="Callers write"
            hint="The words after the command, such as: start {id}"
            className="col-span-full"
          />
          <Text
            name="to"
            label="Rewrite as"
            hint="Such as: update {id} --state started"
            options={known.params}
            className="col-span-full"
          />
          <Switch name="beforeCommand" label="These are global options: put them before the command" />
        </>
      )}
      <List
        name="also"
        label="Callers also write"
        hint={
          form.jsonTemplates
            ? 'Each as JSON: {"name": "finish_issue", "input": {}}'
            : "Further templates, with the same holes."
        }
      />
      <p className="col-span-full text-muted text-xs leading-5">
        <Code>{"{id}"}</Code> holds one value, <Code>{"{files...}"}</Code> several,{" "}
        <Code>{"{tags...,}"}</Code> a comma list and <Code>{"{n:number}"}</Code> a number. Whatever the
        template does not name is kept.
      </p>
    </>
  );
}
