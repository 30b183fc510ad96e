"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "./button.tsx";
import { Failure, isStale } from "./failure.tsx";
import { refresh } from "./refresh.tsx";

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** Of the small button that opens it. For another button give a `trigger`; for none, control it with `open`. */
  label?: string;
  icon?: ReactNode;
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog(props: DialogProps): ReactNode {
  const { title, description, label, icon, wide, children, open, onOpenChange } = props;
  const trigger = label ? (
    <Button size="sm">
      {icon} {label}
    </Button>
  ) : (
    props.trigger
  );
  // Opened by a key there is no trigger for focus to return to.
  const opener = useRef<Element | null>(null);
  const typedIn = useRef(false);
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 flex items-start justify-center overflow-y-auto bg-scrim p-4 sm:pt-[12vh]">
          <Primitive.Content
            {...(!description && { "aria-describedby": undefined })}
            onOpenAutoFocus={() => {
              opener.current = document.activeElement;
              typedIn.current = false;
            }}
            onInput={({ target }) => {
              typedIn.current ||= target instanceof Element && target.closest("form") !== null;
            }}
            // A stray click must not cost what was typed into a form.
            onInteractOutside={(event) => typedIn.current && event.preventDefault()}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={clsx("floating relative w-full min-w-0 p-5", wide ? "max-w-3xl" : "max-w-lg")}
          >
            <Primitive.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <IconButton label="Close" className="absolute top-4 right-4">
                <X />
              </IconButton>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface FormDialogProps extends DialogProps {
  /** The submit button's label. */
  submit: string;
  danger?: boolean;
  /** When any field changes. */
  onChange?(): void;
  /**
   * When this resolves the dialog closes and the page's data is refreshed, unless it gives false, as a `run` that
   * failed does. If it throws, the message shows and what was typed stays.
   */
  onSubmit(form: FormData): Promise<unknown>;
}

/** A form in a dialog; with no fields, a confirmation. */
export function FormDialog({
  submit,
  danger,
  onChange,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);
  const setOpen = (open: boolean): void => {
    setError(null);
    setOwnOpen(open);
    dialog.onOpenChange?.(open);
  };
  const send = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    event.stopPropagation();
    if (busy) return;
    setBusy(true);
    onSubmit(new FormData(event.currentTarget))
      .then((worked) => {
        setOpen(false);
        if (worked !== false) refresh();
      })
      .catch((failure: unknown) => {
        setError(failure);
        if (isStale(failure)) refresh();
      })
      .finally(() => setBusy(false));
  };
  return (
    <Dialog {...dialog} open={dialog.open ?? ownOpen} onOpenChange={setOpen}>
      <form onSubmit={send} onChange={onChange} className="flex flex-col gap-3">
        {children}
        <Failure error={error} />
        <div className="mt-1 flex justify-end gap-2">
          <Button onClick={() => setOpen(false)}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
