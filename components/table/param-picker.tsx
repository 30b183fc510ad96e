"use client";

import type { ReactNode } from "react";
import { type Choice, Picker } from "../ui/picker.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

interface ParamPickerProps {
  param: string;
  label: string;
  all: string;
  choices: Choice[];
}

/** A list's own filter, kept in the URL as `param`. */
export function ParamPicker({ param, ...picker }: ParamPickerProps): ReactNode {
  const { params, set } = useUrlState();
  return <Picker {...picker} value={params.get(param)} onChange={(value) => set({ [param]: value })} />;
}
