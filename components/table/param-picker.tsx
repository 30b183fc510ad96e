"use client";

import type { ComponentProps, ReactNode } from "react";
import { Picker } from "../ui/picker.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

type ParamPickerProps = Omit<ComponentProps<typeof Picker>, "value" | "onChange"> & { param: string };

/** A list's own filter, kept in the URL as `param`. */
export function ParamPicker({ param, ...picker }: ParamPickerProps): ReactNode {
  const { params, set } = useUrlState();
  return <Picker {...picker} value={params.get(param)} onChange={(value) => set({ [param]: value })} />;
}
