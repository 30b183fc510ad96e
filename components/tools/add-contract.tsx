"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { textOf } from "@/lib/text.ts";
import { Code } from "../ui/code.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { isStale } from "../ui/failure.tsx";
import { Checkbox, Field, Input, Textarea } from "../ui/field.tsx";
import { toast } from "../ui/toast.tsx";
import { ToolInput } from "./tool-input.tsx";

async function filesOf(form: FormData): Promise<{ name: string; text: string }[]> {
  const chosen = form.getAll("files").flatMap((file) => (file instanceof File && file.name ? [file] : []));
  const files = await Promise.all(
    chosen.map(async (file) => ({ name: file.name, text: textOf(await file.arrayBuffer()) })),
  );
  const text = String(form.get("text"));
  if (text.trim()) files.push({ name: "The pasted text", text });
  if (files.length === 0) throw new Error("Choose a file, or paste its text.");
  return files;
}

/** For the given tool; with none, it asks which. */
export function AddContract({ tool }: { tool?: string }): ReactNode {
  const router = useRouter();
  // Whether the person has been told that this would replace the tool's contract.
  const [warned, setWarned] = useState(false);
  const add = async (form: FormData): Promise<void> => {
    const added = await api("POST /contracts", {
      tool: tool ?? String(form.get("tool")).trim(),
      files: await filesOf(form),
      complete: form.has("complete"),
      replace: warned,
    }).catch((error: unknown) => {
      if (isStale(error)) setWarned(true);
      throw error;
    });
    toast(`The contract is at version ${added.version}.`);
    router.push(`/tools/${added.id}`);
  };
  return (
    <FormDialog
      title="Add a contract"
      description="A contract is the tool's real interface. With one, Sancho proposes safer rules, and finds mistakes that the tool accepts in silence."
      label="Add a contract"
      icon={<FileUp />}
      submit={warned ? "Replace the contract" : "Add the contract"}
      danger={warned}
      onOpenChange={() => setWarned(false)}
      onChange={() => setWarned(false)}
      onSubmit={add}
    >
      {!tool && (
        <Field label="Tool" hint="The program's or the server's name, as agents call it.">
          <ToolInput name="tool" />
        </Field>
      )}
      <Field
        label="Files"
        hint={
          <>
            <Code>--help</Code> output, an MCP <Code>tools/list</Code>, JSON Schema, OpenAPI or GraphQL SDL.
          </>
        }
      >
        <Input
          type="file"
          name="files"
          multiple
          className="content-center text-muted file:mr-3 file:font-medium file:text-accent"
        />
      </Field>
      <Field
        label="Or paste the text"
        hint={
          <>
            For a program with many subcommands, run <Code>sancho contract probe -- PROGRAM</Code>.
          </>
        }
      >
        <Textarea name="text" mono rows={5} />
      </Field>
      <Checkbox
        name="complete"
        label="The help was written by hand, and lists every command, flag and argument"
      />
    </FormDialog>
  );
}
