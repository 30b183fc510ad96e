"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { plainText } from "../ui/format.ts";
import { toast } from "../ui/toast.tsx";

export function DeleteTool({ tool: { id, name, holdings } }: { tool: ToolDetail }): ReactNode {
  const router = useRouter();
  const shown = plainText(name);
  const remove = async (form: FormData): Promise<void> => {
    if (String(form.get("name")).trim() !== shown.trim()) throw new Error(`Type ${shown} to confirm.`);
    const { calls, retired } = await api("DELETE /tools/{id}", { id, seen: holdings });
    const rest =
      retired > 0 ? ` Publish a release to take ${plural(retired, "retired rule")} out of force.` : "";
    toast(`Deleted ${shown} and ${plural(calls, "call")}.${rest}`);
    router.replace("/tools?tool=");
  };
  return (
    <FormDialog
      title={`Delete ${shown}?`}
      description="This cannot be undone. Your log files are not touched, so importing them again brings the tool back."
      label="Delete"
      icon={<Trash2 />}
      submit="Delete tool"
      danger
      onSubmit={remove}
    >
      <ul className="list-disc pl-5">
        <li>
          Its trials go, and every stored call that runs it, also shell lines that run other programs too.
        </li>
        <li>Its patterns go, with their comments. People have reviewed {holdings.reviewed} of them.</li>
        <li>Its contract goes, with {plural(holdings.contractVersion, "version")}.</li>
        <li>
          Its rules go. People wrote or decided on {holdings.rules} of them. Releases never change, so a rule
          that one holds is retired instead.
        </li>
      </ul>
      <Field label="The tool's name" hint="Type it to confirm.">
        <Input mono required name="name" />
      </Field>
    </FormDialog>
  );
}
