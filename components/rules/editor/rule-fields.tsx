"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { FilterChoicesContext } from "@/components/shell/filter-bar.tsx";
import { Code } from "@/components/ui/code.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { RULE_TYPES, TYPE_WORDS } from "../words.ts";
import { EditingContext, List, Switch, Text } from "./controls.tsx";
import { FACTS } from "./form.ts";
import { TYPE_FIELDS } from "./type-fields.tsx";
import type { Suggestions } from "./use-suggestions.ts";

const GRID = "grid gap-3 sm:grid-cols-2";

function TypeChoice({ argv }: { argv: boolean }): ReactNode {
  const { form, set } = use(EditingContext);
  const { meaning, example } = TYPE_WORDS[form.type];
  return (
    <fieldset className="min-w-0">
      <legend className="sr-only">Type</legend>
      <div className="grid grid-cols-4 gap-1 rounded-lg bg-raised p-1 sm:grid-cols-6">
        {RULE_TYPES.map((type) => (
          <label
            key={type}
            className="relative flex h-7 items-center justify-center rounded-md font-medium text-muted text-xs hover:text-ink has-checked:bg-panel has-checked:text-ink has-checked:shadow-xs"
          >
            <input
              type="radio"
              name="type"
              className="absolute inset-0 cursor-pointer appearance-none rounded-md"
              checked={form.type === type}
              onChange={() => set({ type, jsonTemplates: form.jsonTemplates || !argv })}
            />
            {TYPE_WORDS[type].label}
          </label>
        ))}
      </div>
      <p className="mt-2 text-muted text-xs leading-5">
        {meaning} <Code>{example}</Code>
      </p>
    </fieldset>
  );
}

export function RuleFields(known: Suggestions): ReactNode {
  const { form } = use(EditingContext);
  const { tools, folders } = use(FilterChoicesContext);
  const [narrowed] = useState(FACTS.some((fact) => form[fact].length > 0));
  const Fields = TYPE_FIELDS[form.type];
  return (
    <Panel flush>
      <div className="divide-y *:p-4">
        <div className={GRID}>
          <Text name="tool" label="Tool" options={tools} hint={known.lack} />
          <Text
            name="command"
            label="Command"
            options={known.commands}
            placeholder="Every command"
            hint="It also serves every command beneath."
          />
        </div>
        <div className="flex flex-col gap-4">
          <TypeChoice argv={known.argv} />
          <div className={GRID}>
            <Fields {...known} />
          </div>
        </div>
        <div className="flex flex-col gap-1">
          <Switch name="silent" label="Silent: do not tell the caller what was assumed" />
          <Switch name="observe" label="Observe only: record what it would do, and change nothing" />
          <details open={narrowed} className="group">
            <summary className="flex min-h-6 list-none items-center gap-2">
              <ChevronRight className="size-3.5 text-muted group-open:rotate-90" /> Only on some systems,
              projects or versions
            </summary>
            <div className="mt-2 grid gap-3">
              <List
                name="os"
                label="Operating system"
                placeholder="Any"
                options={["linux", "darwin", "win32"]}
              />
              <List name="shell" label="Shell" placeholder="Any" options={["bash", "zsh", "sh"]} />
              <List name="project" label="Project" placeholder="Any" options={folders} />
              <List
                name="toolVersion"
                label="Tool version"
                placeholder="Any"
                hint="2.1 matches every 2.1.x. Where a fact is unknown, the rule does not apply."
              />
            </div>
          </details>
        </div>
      </div>
    </Panel>
  );
}
