"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { textOf } from "@/lib/text.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { plural } from "../ui/format.ts";
import { refresh } from "../ui/refresh.tsx";
import { toast } from "../ui/toast.tsx";

const EXAMPLE = `- type: alias
  tool: tracker
  of: param
  from: --status
  to: --state`;

export function ImportRules(): ReactNode {
  const router = useRouter();
  const [text, setText] = useState("");
  const submit = async (): Promise<void> => {
    const { ids, added, changed } = await api("POST /rules/import", { text });
    toast(`Read ${plural(ids.length, "rule")}: ${added} new, ${changed} changed`);
    setText("");
    router.push("/rules?sort=-updated");
    refresh();
  };
  return (
    <FormDialog
      wide
      title="Import rules"
      description="YAML or JSON, as a release exports it. Each rule is backtested, and waits for approval."
      submit="Import"
      onSubmit={submit}
      trigger={
        <Button size="sm">
          <FileUp /> Import
        </Button>
      }
    >
      <Field label="Rules">
        <Textarea
          mono
          required
          rows={12}
          placeholder={EXAMPLE}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <input
        type="file"
        aria-label="Read from a file"
        accept=".yaml,.yml,.json"
        className="text-muted text-xs file:mr-2 file:h-7 file:rounded-md file:border file:border-line-strong file:bg-panel file:px-2 file:font-medium file:text-ink"
        onChange={(event) => event.target.files?.[0]?.arrayBuffer().then(textOf).then(setText)}
      />
    </FormDialog>
  );
}
