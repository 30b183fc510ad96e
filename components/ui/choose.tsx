"use client";

import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button } from "./button.tsx";
import { Select } from "./field.tsx";

interface ChooseProps extends Pick<ComponentProps<"select">, "aria-label" | "className" | "children"> {
  value: string;
  onChoose(value: string): void;
}

/** A select whose choice is saved at once. Keys change a closed select with each press, so then it waits for Enter. */
export function Choose({ value, onChoose, ...rest }: ChooseProps): ReactNode {
  const browsing = useRef(false);
  const [tried, setTried] = useState<string | null>(null);
  const choose = (chosen: string | null): void => {
    setTried(null);
    if (chosen !== null && chosen !== value) onChoose(chosen);
  };
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Select
        {...rest}
        value={tried ?? value}
        onKeyDown={(event) => {
          browsing.current = true;
          setTimeout(() => {
            browsing.current = false;
          });
          if (tried === null || !["Enter", "Escape"].includes(event.key)) return;
          event.preventDefault();
          choose(event.key === "Enter" ? tried : null);
        }}
        onChange={({ target }) => (browsing.current ? setTried(target.value) : choose(target.value))}
      />
      {tried !== null && tried !== value && (
        <Button size="sm" variant="primary" onClick={() => choose(tried)}>
          Apply
        </Button>
      )}
    </span>
  );
}
