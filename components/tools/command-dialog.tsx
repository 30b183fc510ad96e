"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import type { CommandContract, Contract } from "@/lib/runtime/contract.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { isStale } from "../ui/failure.tsx";
import { Checkbox, Field, Input } from "../ui/field.tsx";
import { toast } from "../ui/toast.tsx";
import { type ParamRow, ParamRows, paramsOf } from "./param-rows.tsx";

const PATHS = {
  argv: { example: "issue list", hint: "The words after the program; none for the program itself." },
  json: { example: "list_issues", hint: "The operation's name." },
  http: { example: "GET /pages/{id}", hint: "The method and the path." },
  graphql: { example: "query issues", hint: "query or mutation, then the field." },
};

interface CommandDialogProps {
  tool: ToolDetail;
  form: Contract["form"];
  /** The one to correct; absent for a new one. */
  command?: CommandContract;
  onClose(): void;
}

const rowsOf = (command?: CommandContract): ParamRow[] =>
  (command?.params ?? [])
    .toSorted((a, b) => (a.position ?? -1) - (b.position ?? -1))
    .map((param, key) => ({ key, param }));

/** Writes or corrects one command of a contract. */
export function CommandDialog({ tool, form, command, onClose }: CommandDialogProps): ReactNode {
  const [opened] = useState(tool.contractVersion);
  // The path for which the person has been told what saving would overwrite.
  const [warned, setWarned] = useState<string | null>(null);
  const [rows, setRows] = useState(() => rowsOf(command));
  const save = async (fields: FormData): Promise<void> => {
    const saved: CommandContract = {
      ...command,
      path: command?.path ?? String(fields.get("path")).trim().replace(/\s+/g, " "),
      summary: String(fields.get("summary")).trim() || undefined,
      params: paramsOf(rows, form),
      complete: fields.has("complete"),
      subcommandsComplete: fields.has("subcommandsComplete"),
    };
    const { path } = saved;
    const told = warned === path;
    const { version } = await api("POST /tools/{id}/commands", {
      id: tool.id,
      path,
      command: { ...saved },
      replace: told || !!command,
      seen: told ? tool.contractVersion : opened,
    }).catch((error: unknown) => {
      if (isStale(error)) setWarned(path);
      throw error;
    });
    toast(`The contract is at version ${version}.`);
  };
  return (
    <FormDialog
      wide
      open
      onOpenChange={onClose}
      title={command ? "Correct the command" : "Add a command"}
      submit={warned === null ? "Save" : "Replace it"}
      onSubmit={save}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Command" hint={PATHS[form].hint}>
          <Input
            mono
            name="path"
            onChange={() => setWarned(null)}
            disabled={!!command}
            defaultValue={command?.path}
            placeholder={command ? "" : PATHS[form].example}
          />
        </Field>
        <Field label="What it does">
          <Input name="summary" defaultValue={command?.summary} />
        </Field>
      </div>
      <ParamRows form={form} rows={rows} onChange={setRows} />
      <div className="flex flex-col">
        <Checkbox
          name="complete"
          defaultChecked={command ? command.complete : true}
          label="These are all its parameters, so any other is a mistake"
        />
        {form === "argv" && (
          <Checkbox
            name="subcommandsComplete"
            defaultChecked={command?.subcommandsComplete}
            label="The contract lists every command beneath this one"
          />
        )}
      </div>
    </FormDialog>
  );
}
