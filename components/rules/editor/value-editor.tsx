"use client";

import { ArrowRight, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button.tsx";
import { Select, Suggest } from "@/components/ui/field.tsx";
import { optionsOf } from "../../ui/field.tsx";

import { BLANK_ENTRY, type Entry, type Value, type ValueKind } from "./value.ts";

const PLAIN_KINDS = { text: "Text", number: "Number", true: "True", false: "False", null: "Null" };
const KINDS: Record<ValueKind, string> = { ...PLAIN_KINDS, list: "List", object: "Object" };

const nests = (kind: string): boolean => kind === "list" || kind === "object";

interface EditorProps {
  /** Names its controls for a screen reader. */
  label: string;
  value: Value;
  onChange(value: Value): void;
  /** A mapping from words to plain values, in place of an object. */
  mapping?: boolean;
  /** The contract's names, as dotted paths from here, and its values. */
  keys?: readonly string[];
  options?: readonly string[];
}

function ValueLine({ label, value, onChange, mapping, options }: EditorProps): ReactNode {
  const choose = (kind: ValueKind): void =>
    onChange({ ...value, kind, entries: value.entries.length > 0 ? value.entries : [BLANK_ENTRY] });
  return (
    <div className="flex min-w-0 flex-[1.6] gap-1.5">
      {(value.kind === "text" || value.kind === "number") && (
        <Suggest
          aria-label={label}
          placeholder={mapping ? "The tool takes" : "Value"}
          options={options}
          value={value.text}
          onChange={(event) => onChange({ ...value, text: event.target.value })}
        />
      )}
      <Select
        aria-label={`Type of ${label.toLowerCase()}`}
        className="w-24 shrink-0"
        value={value.kind}
        onChange={(event) => choose(event.target.value as ValueKind)}
      >
        {optionsOf(mapping ? PLAIN_KINDS : KINDS)}
      </Select>
    </div>
  );
}

/** The rows of an object, a list or a mapping. */
export function EntriesEditor({
  label,
  value,
  onChange,
  mapping,
  keys = [],
  options,
}: EditorProps): ReactNode {
  const { entries, kind } = value;
  const setEntries = (next: Entry[]): void => onChange({ ...value, entries: next });
  const noun = mapping ? "mapping" : kind === "list" ? "item" : "field";
  return (
    <div className="flex flex-col gap-1.5">
      {entries.map((entry, at) => {
        const name = `${label} ${at + 1}`;
        const prefix = `${kind === "list" ? "*" : entry.key}.`;
        const inner = {
          value: entry.value,
          onChange: (next: Value): void => setEntries(entries.with(at, { ...entry, value: next })),
          keys: keys.flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : [])),
        };
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place
          <div key={at} className="flex flex-col gap-1.5">
            <div className="flex items-center gap-1.5">
              {kind === "object" && (
                <Suggest
                  aria-label={`${name} ${mapping ? "from" : "name"}`}
                  placeholder={mapping ? "Callers write" : "Name"}
                  className="flex-1"
                  options={keys.filter((key) => !key.includes("."))}
                  value={entry.key}
                  onChange={(event) => setEntries(entries.with(at, { ...entry, key: event.target.value }))}
                />
              )}
              {mapping && <ArrowRight className="text-faint" />}
              <ValueLine
                {...inner}
                label={`${name} ${mapping ? "to" : "value"}`}
                mapping={mapping}
                options={options}
              />
              <IconButton
                label={`Remove ${name.toLowerCase()}`}
                onClick={() => setEntries(entries.toSpliced(at, 1))}
              >
                <X />
              </IconButton>
            </div>
            {nests(entry.value.kind) && (
              <div className="ml-2 border-l pl-3">
                <EntriesEditor {...inner} label={`${name},`} />
              </div>
            )}
          </div>
        );
      })}
      <Button
        size="sm"
        variant="ghost"
        className="self-start"
        onClick={() => setEntries([...entries, BLANK_ENTRY])}
      >
        <Plus /> Add {noun}
      </Button>
    </div>
  );
}

/** Any JSON value, without writing JSON. */
export function ValueEditor(props: EditorProps): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <ValueLine {...props} />
      {nests(props.value.kind) && <EntriesEditor {...props} />}
    </div>
  );
}
