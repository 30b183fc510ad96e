"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Contract, Param } from "@/lib/runtime/contract.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Checkbox, Input, optionsOf, Select } from "../ui/field.tsx";

const TYPES = ["string", "integer", "number", "boolean", "array", "object", "switch"] as const;

export interface ParamRow {
  key: number;
  /** All that the contract says of it, including what the form has no field for. */
  param: Param;
  /** The allowed values as typed; undefined until they are edited. */
  values?: string;
}

/** On a command line, a name with no dash is a positional argument, in the order listed. */
export function paramsOf(rows: ParamRow[], form: Contract["form"]): Param[] {
  let position = 0;
  return rows.map(({ param, values }) => {
    const name = param.name.trim();
    const numeric = param.type === "integer" || param.type === "number";
    const typed = values
      ?.split(",")
      .map((value) => value.trim())
      .filter(Boolean)
      .map((value) => (numeric && Number.isFinite(Number(value)) ? Number(value) : value));
    return {
      ...param,
      name,
      position: form === "argv" && !name.startsWith("-") ? position++ : undefined,
      values: typed ? (typed.length > 0 ? typed : undefined) : param.values,
    };
  });
}

interface ParamRowsProps {
  form: Contract["form"];
  rows: ParamRow[];
  onChange(rows: ParamRow[]): void;
}

export function ParamRows({ form, rows, onChange }: ParamRowsProps): ReactNode {
  const add = (): void => onChange([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, param: { name: "" } }]);
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1 font-medium text-xs">Parameters</legend>
      {rows.map((row, index) => {
        const { key, param, values } = row;
        const change = (part: Partial<Param>): void =>
          onChange(rows.with(index, { ...row, param: { ...param, ...part } }));
        const nth = `parameter ${index + 1}`;
        return (
          <div
            key={key}
            className="grid grid-cols-2 items-center gap-2 sm:grid-cols-[2fr_7rem_3fr_auto_auto]"
          >
            <Input
              mono
              required
              aria-label={`Name of ${nth}`}
              placeholder={form === "argv" ? "--flag or ARGUMENT" : "name"}
              value={param.name}
              onChange={({ target }) => change({ name: target.value })}
            />
            <Select
              aria-label={`Type of ${nth}`}
              value={param.type ?? ""}
              onChange={({ target }) => change({ type: TYPES.find((type) => type === target.value) })}
            >
              <option value="">any type</option>
              {optionsOf(TYPES.filter((type) => form === "argv" || type !== "switch"))}
            </Select>
            <Input
              mono
              aria-label={`Allowed values of ${nth}`}
              placeholder="any value, or: a, b, c"
              className="max-sm:col-span-2"
              value={values ?? param.values?.join(", ") ?? ""}
              onChange={({ target }) => onChange(rows.with(index, { ...row, values: target.value }))}
            />
            <Checkbox
              label="Required"
              checked={param.required ?? false}
              onChange={({ target }) => change({ required: target.checked || undefined })}
            />
            <IconButton
              label={`Remove ${nth}`}
              className="justify-self-end"
              onClick={() => onChange(rows.toSpliced(index, 1))}
            >
              <X />
            </IconButton>
          </div>
        );
      })}
      <Button size="sm" className="self-start" onClick={add}>
        <Plus /> Add a parameter
      </Button>
    </fieldset>
  );
}
