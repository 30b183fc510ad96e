"use client";

import clsx from "clsx";
import { Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { filesOfDrop, filesOfInput, type PickedFile } from "./picked-files.ts";

interface DropzoneProps {
  disabled: boolean;
  onFiles(files: Promise<PickedFile[]>): void;
}

/** The whole window takes the drop, since a near miss would make the browser open the file. */
function useWindowDrop({ disabled, onFiles }: DropzoneProps): boolean {
  const [over, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover" && !disabled);
    if (event.type === "drop" && !disabled) onFiles(filesOfDrop(event.dataTransfer));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return over;
}

export function Dropzone({ disabled, onFiles }: DropzoneProps): ReactNode {
  const over = useWindowDrop({ disabled, onFiles });
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const picked = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) onFiles(Promise.resolve(filesOfInput(target.files)));
    target.value = "";
  };
  return (
    <div
      className={clsx(
        "flex flex-col items-center justify-center rounded-lg border border-dashed px-4 py-6 text-center",
        over ? "border-accent bg-accent-soft" : "border-line-strong bg-panel",
      )}
    >
      <Upload className="size-5 text-accent" />
      <h2 className="mt-2 font-semibold text-base">Drop log files or folders</h2>
      <p className="mt-1 max-w-md text-balance text-muted">
        Claude Code, Codex, Gemini CLI, OpenCode, Copilot CLI, API transcripts, OTLP traces and more, zipped
        or not. Secrets are redacted before anything is stored.
      </p>
      <div className="mt-4 flex gap-2">
        <Button variant="primary" disabled={disabled} onClick={() => files.current?.click()}>
          Choose files
        </Button>
        <Button disabled={disabled} onClick={() => folder.current?.click()}>
          Choose a folder
        </Button>
      </div>
      <input ref={files} type="file" aria-label="Log files" hidden multiple onChange={picked} />
      <input
        ref={folder}
        type="file"
        aria-label="Log folder"
        hidden
        {...{ webkitdirectory: "" }}
        onChange={picked}
      />
    </div>
  );
}
