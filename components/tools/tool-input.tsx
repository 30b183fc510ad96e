"use client";

import { type ComponentProps, type ReactNode, use, useId } from "react";
import { FilterChoicesContext } from "../shell/filter-bar.tsx";
import { Input } from "../ui/field.tsx";

/** A tool's name, completed from those that are known. */
export function ToolInput(props: ComponentProps<typeof Input>): ReactNode {
  const id = useId();
  return (
    <>
      <Input mono required list={id} {...props} />
      <datalist id={id}>
        {use(FilterChoicesContext).tools.map((tool) => (
          <option key={tool} value={tool} />
        ))}
      </datalist>
    </>
  );
}
