"use client";

import { CircleUser, KeyRound, Lock, LogOut } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { messageOf } from "@/lib/errors.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/field.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { askAuth } from "./ask-auth.ts";
import { NewPassword } from "./new-password.tsx";

/** It never settles, so that nothing more is asked of a page that is signed out. */
const leave = (): Promise<never> => new Promise(() => location.assign("/sign-in"));

const signOut = (): Promise<unknown> =>
  askAuth("sign-out").then(leave, (error: unknown) => toast(messageOf(error), { tone: "bad" }));

const changePassword = (form: FormData): Promise<void> =>
  api("PUT /password", { current: String(form.get("current")), password: String(form.get("password")) }).then(
    leave,
  );

export function AccountMenu({ name }: { name: string }): ReactNode {
  const router = useRouter();
  const [changing, setChanging] = useState(false);
  return (
    <>
      <Menu
        align="start"
        trigger={
          <button
            type="button"
            aria-label={`Account: ${name}`}
            className="flex h-7 w-full items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-raised hover:text-ink"
          >
            <CircleUser /> <span className="truncate">{name}</span>
          </button>
        }
      >
        <MenuItem onSelect={() => router.push("/settings?tab=tokens")}>
          <KeyRound /> Tokens
        </MenuItem>
        <MenuItem onSelect={() => setChanging(true)}>
          <Lock /> Change password
        </MenuItem>
        <MenuItem onSelect={signOut}>
          <LogOut /> Sign out
        </MenuItem>
      </Menu>
      <FormDialog
        title="Change password"
        description="You will be signed out everywhere. Your tokens keep working."
        submit="Change"
        open={changing}
        onOpenChange={setChanging}
        onSubmit={changePassword}
      >
        <Field label="Current password">
          <Input name="current" type="password" autoComplete="current-password" required />
        </Field>
        <NewPassword label="New password" />
      </FormDialog>
    </>
  );
}
