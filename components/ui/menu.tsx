"use client";

import clsx from "clsx";
import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

interface MenuProps extends Pick<ComponentProps<typeof DropdownMenu.Root>, "open" | "onOpenChange"> {
  /** A Button. */
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children, ...state }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} {...state}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align={align}
        sideOffset={4}
        collisionPadding={8}
        className="floating max-h-96 min-w-44 overflow-y-auto p-1 text-left font-normal text-ink text-sm"
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

type ItemProps = ComponentProps<typeof DropdownMenu.Item> & { danger?: boolean };

export function MenuItem({ danger, ...rest }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item
      {...rest}
      className={clsx("menu-item data-disabled:opacity-50", danger && "text-bad")}
    />
  );
}

export function MenuCheck({
  children,
  ...rest
}: ComponentProps<typeof DropdownMenu.CheckboxItem>): ReactNode {
  return (
    <DropdownMenu.CheckboxItem {...rest} className="menu-item">
      <Check className={rest.checked ? "text-accent" : "invisible"} />
      {children}
    </DropdownMenu.CheckboxItem>
  );
}
