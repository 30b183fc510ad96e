"use client";

import { type ComponentProps, type ReactNode, use } from "react";
import { FilterChoicesContext } from "../shell/filter-bar.tsx";
import { type Input, Suggest } from "../ui/field.tsx";

/** A tool's name, completed from those that are known. */
export function ToolInput(props: ComponentProps<typeof Input>): ReactNode {
  return <Suggest required options={use(FilterChoicesContext).tools} {...props} />;
}
