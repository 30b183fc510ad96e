"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { saveText } from "../ui/save-text.ts";

interface MarkdownDialogProps {
  file: string;
  text: string;
  /** Of the button that opens it. Without one it is open until `onClose`. */
  label?: string;
  onClose?: () => void;
}

/** Markdown to read, and then to copy or save. */
export function MarkdownDialog({ label, file, text, onClose }: MarkdownDialogProps): ReactNode {
  return (
    <Dialog
      wide
      title="Export as Markdown"
      description="It quotes your logs, so read it before you post it in public."
      {...(label ? { label } : { open: true, onOpenChange: onClose })}
    >
      <CodeBlock copy={false}>{text}</CodeBlock>
      <div className="mt-3 flex justify-end gap-2">
        <CopyButton text={text}>Copy</CopyButton>
        <Button size="sm" onClick={() => saveText(file, text)}>
          <Download /> Download
        </Button>
      </div>
    </Dialog>
  );
}
