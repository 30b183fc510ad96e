import type { ReactNode } from "react";
import { CodeBlock } from "../ui/code.tsx";
import { Dialog } from "../ui/dialog.tsx";

export interface Secret {
  title: string;
  use: string;
  text: string;
}

export function ShownOnce({ secret, onClose }: { secret: Secret | null; onClose(): void }): ReactNode {
  if (!secret) return null;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={secret.title}
      description={`${secret.use} Copy it now: it is not shown again.`}
    >
      <CodeBlock>{secret.text}</CodeBlock>
    </Dialog>
  );
}
