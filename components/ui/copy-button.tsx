"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { toast } from "./toast.tsx";

/** An icon alone, unless `children` label it. */
export function CopyButton({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser refused the clipboard. Select the text and copy it.", { tone: "bad" });
    }
  };
  return (
    <Button
      size={children ? "sm" : "icon"}
      variant={children ? "secondary" : "ghost"}
      aria-label={children ? undefined : copied ? "Copied" : "Copy"}
      onClick={copy}
    >
      {copied ? <Check className="text-good" /> : <Copy />}
      {children}
    </Button>
  );
}
