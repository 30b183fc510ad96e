"use client";

import clsx from "clsx";
import { Command } from "cmdk";
import { Check, ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";

export interface Choice {
  value: string;
  label: string;
  icon?: ReactNode;
}

interface PickerProps {
  /** What is chosen: `Tool`. */
  label: string;
  /** The choice that clears it: `All tools`. */
  all: string;
  value: string | null;
  /** A name alone is its own label. */
  choices: (Choice | string)[];
  onChange(value: string | null): void;
}

const SHOWN = 100;

/** A filter's button, with a list to search. */
export function Picker({ label, all, value, choices: given, onChange }: PickerProps): ReactNode {
  const choices = given.map((choice) =>
    typeof choice === "string" ? { value: choice, label: choice } : choice,
  );
  const [open, setOpen] = useState(false);
  const [text, setText] = useState("");
  const chosen = value ? (choices.find((choice) => choice.value === value)?.label ?? value) : all;
  const found = [{ value: "", label: all }, ...choices].filter((choice) =>
    `${choice.label} ${choice.value}`.toLowerCase().includes(text.toLowerCase()),
  );
  const toggle = (next: boolean): void => {
    setText("");
    setOpen(next);
  };
  return (
    <Popover.Root open={open} onOpenChange={toggle}>
      <Popover.Trigger
        aria-label={`${label}: ${chosen}`}
        className={clsx(
          "inline-flex h-7 max-w-52 shrink-0 items-center gap-1 rounded-md border pr-1.5 pl-2 font-medium text-xs",
          value ? "border-accent/30 bg-accent-soft text-accent" : "bg-panel text-muted hover:bg-raised",
        )}
      >
        <span className="truncate">{chosen}</span>
        <ChevronDown className="size-3" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-72"
        >
          <Command label={`Find a ${label.toLowerCase()}`} shouldFilter={false}>
            <Command.Input
              value={text}
              onValueChange={setText}
              placeholder={`${label}…`}
              className="h-9 w-full border-b px-3 outline-none placeholder:text-faint"
            />
            <Command.List className="max-h-72 overflow-y-auto p-1">
              {found.slice(0, SHOWN).map((choice: Choice) => (
                <Command.Item
                  key={choice.value}
                  value={`=${choice.value}`}
                  className="menu-item"
                  onSelect={() => {
                    toggle(false);
                    onChange(choice.value || null);
                  }}
                >
                  {choice.icon}
                  <span className="flex-1 truncate" title={choice.value}>
                    {choice.label}
                  </span>
                  {choice.value === (value ?? "") && <Check className="text-accent" />}
                </Command.Item>
              ))}
            </Command.List>
            {found.length === 0 && <p className="px-3 pb-3 text-muted">Nothing matches.</p>}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
