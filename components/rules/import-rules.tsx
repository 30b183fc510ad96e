"use client";

import { FileUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, type RouteOutput } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import { textOf } from "@/lib/text.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { toast } from "../ui/toast.tsx";

const EXAMPLE = `- type: alias
  tool: tracker
  of: param
  from: --status
  to: --state`;

export function ImportRules(): ReactNode {
  const router = useRouter();
  const [text, setText] = useState("");
  const [shown, setShown] = useState<RouteOutput<"POST /rules/import">["unseen"]>([]);
  const type = (typed: string): void => {
    setText(typed);
    setShown([]);
  };
  const submit = async (): Promise<void> => {
    const seen = Object.fromEntries(shown.map(({ id, revision }) => [id, revision]));
    const { ids, added, changed, unseen } = await api("POST /rules/import", { text, seen });
    if (unseen.length > 0) {
      setShown([...shown.filter(({ id }) => !unseen.some((rule) => rule.id === id)), ...unseen]);
      throw new Error(
        `Nothing was imported yet: the file would revise ${plural(unseen.length, "stored rule")}.`,
      );
    }
    toast(`Read ${plural(ids.length, "rule")}: ${added} new, ${changed} changed`);
    type("");
    router.push("/rules?sort=-updated");
  };
  return (
    <FormDialog
      wide
      title="Import rules"
      description="YAML or JSON, as a release exports it. Each rule is backtested, and waits for approval."
      submit={shown.length > 0 ? "Import and revise them" : "Import"}
      onSubmit={submit}
      label="Import"
      icon={<FileUp />}
    >
      <Field label="Rules">
        <Textarea
          mono
          required
          rows={12}
          placeholder={EXAMPLE}
          value={text}
          onChange={(event) => type(event.target.value)}
        />
      </Field>
      <input
        type="file"
        aria-label="Read from a file"
        accept=".yaml,.yml,.json"
        className="text-muted text-xs file:mr-2 file:h-7 file:rounded-md file:border file:border-line-strong file:bg-panel file:px-2 file:font-medium file:text-ink"
        onChange={(event) => event.target.files?.[0]?.arrayBuffer().then(textOf).then(type)}
      />
      {shown.map(({ id, revision, author, stored, imported }) => (
        <div key={id}>
          <p className="mb-1 text-muted text-xs">
            {id}: revision {revision}, by {author}
          </p>
          <WordDiff wrong={stored} right={imported} labels={["Stored", "File"]} />
        </div>
      ))}
    </FormDialog>
  );
}
