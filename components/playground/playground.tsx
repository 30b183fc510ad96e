"use client";

import { ChevronRight, FlaskConical } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ChangeEvent, type ReactNode, useMemo, useState } from "react";
import { parseJson } from "@/lib/calls/json.ts";
import type { Sample } from "@/lib/queries/playground-samples.ts";
import type { Bundle } from "@/lib/runtime/bundle.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { Field, Input, Textarea } from "../ui/field.tsx";
import { plainText } from "../ui/format.ts";
import { useAddress } from "../ui/history.ts";
import { Panel } from "../ui/panel.tsx";
import { SegmentButtons } from "../ui/segments.tsx";
import { callOf, ENTRY_KEYS, type Entry } from "./entry.ts";
import { Result } from "./result.tsx";

const FORMS = { "": "Shell line", json: "Tool with JSON input" };
const FACTS = { os: "Operating system", shell: "Shell", in: "Project", version: "Tool version" } as const;
/** A server refuses a longer address, and the page could then not be loaded again. */
const LONGEST_IN_URL = 3000;

const entryOf = (read: (key: keyof Entry) => string | null | undefined): Entry =>
  Object.fromEntries(ENTRY_KEYS.map((key) => [key, read(key) ?? ""])) as Entry;

interface PlaygroundProps {
  bundle: Bundle;
  /** Mistakes from the logs. */
  samples: Sample[];
  /** What to begin with, where the URL holds no call. */
  first?: Sample;
}

export function Playground({ bundle, samples, first }: PlaygroundProps): ReactNode {
  const params = useSearchParams();
  const [entry, setEntry] = useState(() => {
    const given = entryOf((key) => params.get(key));
    return given.line || given.name ? given : { ...given, ...first };
  });
  const call = useMemo(() => callOf(entry), [entry]);
  const [edited, setEdited] = useState(false);
  const set = (changes: Partial<Entry>): void => {
    setEntry({ ...entry, ...changes });
    setEdited(true);
  };
  const fits = (text: string): boolean =>
    text !== "" && new URLSearchParams({ text }).toString().length <= LONGEST_IN_URL;
  useAddress(
    edited ? Object.fromEntries(ENTRY_KEYS.map((key) => [key, fits(entry[key]) ? entry[key] : null])) : {},
  );
  const bind = (
    key: keyof Entry,
  ): { value: string; onChange(event: ChangeEvent<{ value: string }>): void } => ({
    value: entry[key],
    onChange: (event) => set({ [key]: event.target.value }),
  });
  const broken = entry.input.trim() !== "" && parseJson(entry.input) === undefined;
  const forms = (
    <SegmentButtons
      label="Form of call"
      value={entry.form}
      options={FORMS}
      onChange={(form) => set({ form })}
    />
  );
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2 lg:grid-rows-[auto_1fr]">
      <Panel title="Call" description="Decided in this browser. Nothing is run." actions={forms}>
        <div className="flex flex-col gap-3">
          {entry.form === "json" ? (
            <>
              <Field label="Tool" hint="The server, a slash, and the tool's name.">
                <Input mono placeholder="github/create_issue" {...bind("name")} />
              </Field>
              <Field label="Input" error={broken ? "This is not JSON, so it is passed on as text." : null}>
                <Textarea mono rows={6} placeholder="{}" {...bind("input")} />
              </Field>
            </>
          ) : (
            <Field label="Shell line">
              <Textarea mono placeholder="tracker issue list --status Done" {...bind("line")} />
            </Field>
          )}
          <details className="group">
            <summary className="flex min-h-6 list-none items-center gap-1 font-medium text-muted text-xs hover:text-ink">
              <ChevronRight className="size-3.5 group-open:rotate-90" /> Failure and environment
            </summary>
            <div className="mt-2 grid grid-cols-2 gap-3">
              <Field label="Suppose that it fails, and prints" className="col-span-full">
                <Textarea mono rows={2} {...bind("output")} />
              </Field>
              {(Object.keys(FACTS) as (keyof typeof FACTS)[]).map((key) => (
                <Field key={key} label={FACTS[key]}>
                  <Input mono placeholder="Unknown" {...bind(key)} />
                </Field>
              ))}
            </div>
          </details>
        </div>
      </Panel>
      <div className="min-w-0 lg:row-span-2">
        {call ? (
          <Result bundle={bundle} entry={entry} call={call} />
        ) : (
          <Panel>
            <EmptyState icon={<FlaskConical />} title="Type a call">
              You will see what each of the five layers does with it: parse, normalize, validate, serialize
              and execute.
            </EmptyState>
          </Panel>
        )}
      </div>
      {samples.length > 0 && (
        <Panel title="Mistakes from your logs" flush>
          <ul className="divide-y">
            {samples.map((sample) => (
              <li key={sample.line + sample.name + sample.input}>
                <button
                  type="button"
                  onClick={() => set(sample)}
                  className="block h-9 w-full truncate px-4 text-left font-mono text-xs -outline-offset-2 hover:bg-canvas"
                >
                  {plainText(sample.line || `${sample.name} ${sample.input}`)}
                </button>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}
