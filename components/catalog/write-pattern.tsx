"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import type { Category, Kind } from "@/lib/diagnose/mistake.ts";
import { CATEGORY_LABELS } from "@/lib/queries/labels.ts";
import { ToolInput } from "../tools/tool-input.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input, optionsOf, Select } from "../ui/field.tsx";
import { KIND_LABELS } from "../ui/words.ts";

export function WritePattern(): ReactNode {
  const router = useRouter();
  const write = async (form: FormData): Promise<void> => {
    const text = (name: string): string => String(form.get(name)).trim();
    const { id } = await api("POST /patterns", {
      tool: text("tool"),
      command: text("command"),
      kind: text("kind") as Kind,
      category: text("category") as Category,
      param: text("param"),
      token: text("token"),
      replacement: text("replacement") || undefined,
      wrong: text("wrong"),
      fix: text("fix") || undefined,
    });
    router.push(`/patterns/${id}`);
  };
  return (
    <FormDialog
      title="Write a pattern"
      description="For a mistake that you expect, but that no log shows yet."
      label="Write a pattern"
      icon={<Plus />}
      submit="Add the pattern"
      onSubmit={write}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Tool">
          <ToolInput name="tool" placeholder="tracker" />
        </Field>
        <Field label="Command">
          <Input mono name="command" placeholder="issue list" />
        </Field>
        <Field label="Kind">
          <Select name="kind">{optionsOf(KIND_LABELS)}</Select>
        </Field>
        <Field label="Category">
          <Select name="category">{optionsOf(CATEGORY_LABELS)}</Select>
        </Field>
        <Field label="The wrong flag, name or value">
          <Input mono required name="token" placeholder="--status" />
        </Field>
        <Field label="The right one, if any">
          <Input mono name="replacement" placeholder="--state" />
        </Field>
      </div>
      <Field label="Parameter" hint="For a wrong value or type: the flag or field that was given it.">
        <Input mono name="param" />
      </Field>
      <Field label="A wrong call">
        <Input mono required name="wrong" placeholder="tracker issue list --status started" />
      </Field>
      <Field label="The right call, if there is one">
        <Input mono name="fix" placeholder="tracker issue list --state started" />
      </Field>
    </FormDialog>
  );
}
