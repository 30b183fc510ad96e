"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { type Skipped, sortByNativeForm } from "@/lib/exports/native-form.ts";
import { groupBy } from "@/lib/memo.ts";
import { plural } from "@/lib/plural.ts";
import type { ReleaseView } from "@/lib/queries/release-view.ts";
import { href } from "../ui/href.ts";
import { Panel } from "../ui/panel.tsx";
import { Picker } from "../ui/picker.tsx";
import { saveText } from "../ui/save-text.ts";
import { useAnswer } from "../ui/use-answer.ts";

// `entry` finds an entry in a file that is made from the logs, and so may have none.
const FORMATS = [
  { format: "bundle", label: "Bundle", note: "What every runtime reads" },
  { format: "yaml", label: "YAML", note: "For people, and for importing again" },
  {
    format: "agents-md",
    label: "AGENTS.md",
    note: "Advice to put in an agent's instructions",
    entry: /^- /m,
  },
  {
    format: "cases",
    label: "Test cases",
    note: "For a tool that absorbs the rules itself",
    entry: /"call":/,
  },
  { format: "clap", label: "clap", note: "Aliases for a Rust program", argv: true },
  { format: "commander", label: "Commander", note: "Aliases for a Node program", argv: true },
  { format: "argparse", label: "argparse", note: "Aliases for a Python program", argv: true },
  { format: "click", label: "click", note: "Aliases for a click or Typer program", argv: true },
  { format: "cobra", label: "Cobra", note: "Aliases for a Go program", argv: true },
];

const ROW = "flex w-full items-center gap-3 px-4 py-2 text-left -outline-offset-2";

const Label = ({ label, note }: { label: string; note: string }): ReactNode => (
  <span className="min-w-0 flex-1">
    <span className="block font-medium">{label}</span>
    <span className="block text-muted text-xs">{note}</span>
  </span>
);

const make = (question: string) => api("GET /releases/export", JSON.parse(question));

interface FromLogsProps {
  label: string;
  note: string;
  entry: RegExp;
  asked: object;
}

/** Only making such a file shows whether it is empty, so it is made once the page shows, and kept for the click. */
function FromLogs({ label, note, entry, asked }: FromLogsProps): ReactNode {
  const { result, error, stale } = useAnswer(JSON.stringify(asked), make);
  const said = stale ? "Reading the logs…" : (error ?? result?.notes[0] ?? note);
  if (stale || !result || !entry.test(result.text))
    return (
      <div className={`${ROW} text-muted`}>
        <Label label={label} note={said} />
      </div>
    );
  return (
    <button
      type="button"
      onClick={() => saveText(result.name, result.text)}
      className={`${ROW} hover:bg-canvas`}
    >
      <Label label={label} note={said} />
      <Download className="text-muted" />
    </button>
  );
}

function LeftOut({ skipped, of }: { skipped: Skipped[]; of: number }): ReactNode {
  const reasons = [...groupBy(skipped, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
  return (
    <details className="border-t px-4 py-2 text-muted text-xs">
      <summary className="cursor-pointer">
        {skipped.length < of
          ? `A parser's aliases leave out ${skipped.length} of ${plural(of, "rule")}`
          : "No rule here can be written as a parser's alias"}
      </summary>
      <ul className="mt-2 space-y-1">
        {reasons.map(([reason, some]) => (
          <li key={reason}>
            {plural(some.length, "rule")}: {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Downloads({
  number,
  tools,
  rules,
}: Pick<ReleaseView, "number" | "tools" | "rules">): ReactNode {
  const [tool, setTool] = useState<string | null>(null);
  const programs = tools.some(({ name, form }) => form === "argv" && (tool ?? name) === name);
  const chosen = rules.filter((rule) => (tool ?? rule.tool) === rule.tool);
  const servers = tools.flatMap(({ name, form }) => (form === "argv" ? [] : [name]));
  const { native, skipped } = sortByNativeForm(chosen, servers);
  const choices = tools.map(({ name }) => name);
  return (
    <Panel
      title="Downloads"
      flush
      actions={
        tools.length > 1 && (
          <Picker label="Tool" all="All tools" value={tool} choices={choices} onChange={setTool} />
        )
      }
    >
      <ul className="divide-y">
        {FORMATS.filter(({ argv }) => native.length > 0 || !argv).map(({ format, label, note, entry }) => (
          <li key={format}>
            {entry ? (
              <FromLogs
                entry={entry}
                label={label}
                note={note}
                asked={{ format, release: number, tool: tool ?? undefined }}
              />
            ) : (
              <a
                download
                href={href("/api/v1/export", { format, release: number, tool })}
                className={`${ROW} hover:bg-canvas`}
              >
                <Label label={label} note={note} />
                <Download className="text-muted" />
              </a>
            )}
          </li>
        ))}
      </ul>
      {programs && skipped.length > 0 && <LeftOut skipped={skipped} of={chosen.length} />}
    </Panel>
  );
}
