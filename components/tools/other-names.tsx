"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, use } from "react";
import { api } from "@/lib/api/client.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import { FilterChoicesContext } from "../shell/filter-bar.tsx";
import { IconButton } from "../ui/button.tsx";
import { Code } from "../ui/code.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, optionsOf, Select } from "../ui/field.tsx";
import { Panel } from "../ui/panel.tsx";
import { useAction } from "../ui/use-action.ts";
import { ToolInput } from "./tool-input.tsx";

function AddName({ tool }: { tool: ToolDetail }): ReactNode {
  const { folders } = use(FilterChoicesContext);
  const add = async (form: FormData): Promise<void> => {
    await api("POST /tools/{id}/names", {
      id: tool.id,
      name: String(form.get("name")),
      project: String(form.get("project")),
      seen: null,
    });
  };
  return (
    <FormDialog
      title={`Another name for ${tool.name}`}
      description="Calls under that name move to this tool. If it is for every project, so do its rules."
      label="Add a name"
      icon={<Plus />}
      submit="Add the name"
      onSubmit={add}
    >
      <Field label="Name">
        <ToolInput name="name" />
      </Field>
      <Field label="Where">
        <Select name="project">
          <option value="">In every project</option>
          {optionsOf(folders)}
        </Select>
      </Field>
    </FormDialog>
  );
}

export function OtherNames({ tool, mayEdit }: { tool: ToolDetail; mayEdit: boolean }): ReactNode {
  const { run } = useAction();
  const remove = (named: ToolDetail["names"][number]): Promise<boolean> => {
    const change = (removed: boolean): Promise<unknown> =>
      api("POST /tools/{id}/names", {
        id: tool.id,
        ...named,
        remove: removed,
        seen: removed ? tool.id : null,
      });
    return run(() => change(true), { done: `Removed the name ${named.name}.`, undo: () => change(false) });
  };
  return (
    <Panel
      title="Other names"
      description="People name the same MCP server or program differently. Calls under any of these names count as this tool."
      actions={mayEdit && <AddName tool={tool} />}
      flush
    >
      {tool.names.length === 0 && <p className="px-4 py-3 text-muted">It goes by no other name.</p>}
      <ul className="divide-y">
        {tool.names.map((named) => (
          <li key={`${named.project} ${named.name}`} className="flex min-h-10 items-center gap-3 px-4">
            <Code>{named.name}</Code>
            <span className="flex-1 truncate text-muted">in {named.project || "every project"}</span>
            {mayEdit && (
              <IconButton label={`Remove ${named.name}`} onClick={() => remove(named)}>
                <X />
              </IconButton>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
