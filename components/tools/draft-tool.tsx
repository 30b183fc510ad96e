"use client";

import { PencilRuler } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, use } from "react";
import { api } from "@/lib/api/client.ts";
import { FilterChoicesContext } from "../shell/filter-bar.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select } from "../ui/field.tsx";

export function DraftTool(): ReactNode {
  const router = useRouter();
  const { tools } = use(FilterChoicesContext);
  const draft = async (fields: FormData): Promise<void> => {
    const tool = String(fields.get("tool")).trim();
    if (tools.includes(tool))
      throw new Error(
        `There is a tool called ${tool} already. Correct its contract on its page, or choose another name.`,
      );
    const contract = { form: fields.get("form"), commands: [{ path: "", subcommandsComplete: true }] };
    const { id } = await api("POST /contracts", {
      tool,
      files: [{ name: "A draft", text: JSON.stringify(contract) }],
      seen: 0,
    });
    router.push(`/tools/${id}`);
  };
  return (
    <FormDialog
      title="Draft a tool"
      description="Design a tool before it exists: write its commands, then backtest what agents typed for another tool against them."
      label="Draft a tool"
      icon={<PencilRuler />}
      submit="Start the draft"
      onSubmit={draft}
    >
      <Field label="Name">
        <Input mono required name="tool" />
      </Field>
      <Field label="Called as">
        <Select name="form">
          <option value="argv">A program, with a command line</option>
          <option value="json">A server, with JSON input</option>
        </Select>
      </Field>
    </FormDialog>
  );
}
