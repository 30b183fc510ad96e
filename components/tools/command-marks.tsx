"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { api } from "@/lib/api/client.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import type { CommandContract } from "@/lib/runtime/contract.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { useAction } from "../ui/use-action.ts";
import { restoreVersion } from "./restore-version.tsx";

interface CommandProps {
  tool: ToolDetail;
  command: CommandContract;
}

const EFFECTS = { destructive: "Destructive", harmless: "Harmless" } as const;

/** What only a person can know of a command. Rules lead only to harmless ones, and retry only safe ones. */
export function CommandMarks({ tool, command }: CommandProps): ReactNode {
  const { run } = useAction();
  const stored = { effect: command.effect ?? null, safeToRepeat: command.safeToRepeat ?? false };
  // What was ticked shows, and is the base of the next tick, until the page has the version that holds it.
  const [ticked, setTicked] = useState<{ marks: typeof stored; version: number } | null>(null);
  const marks = ticked && ticked.version > tool.contractVersion ? ticked.marks : stored;
  const last = useRef<Promise<unknown>>(Promise.resolve());
  const mark = (next: typeof stored): void => {
    setTicked({ marks: next, version: Number.POSITIVE_INFINITY });
    const send = async (): Promise<void> => {
      const { version } = await api("POST /tools/{id}/marks", {
        id: tool.id,
        command: command.path,
        ...next,
        seen: marks,
      });
      setTicked((now) => (now?.marks === next ? { marks: next, version } : now));
    };
    last.current = last.current.then(async () => (await run(send)) || setTicked(null));
  };
  return (
    <>
      {(["destructive", "harmless"] as const).map((effect) => (
        <Checkbox
          key={effect}
          label={EFFECTS[effect]}
          checked={marks.effect === effect}
          onChange={({ target }) => mark({ ...marks, effect: target.checked ? effect : null })}
        />
      ))}
      <Checkbox
        label="Safe to repeat"
        checked={marks.safeToRepeat}
        onChange={({ target }) => mark({ ...marks, safeToRepeat: target.checked })}
      />
    </>
  );
}

export function RemoveCommand({ tool, command }: CommandProps): ReactNode {
  const { run, busy } = useAction();
  const { id, name, contractVersion: seen } = tool;
  const remove = (): Promise<boolean> =>
    run(() => api("POST /tools/{id}/commands", { id, path: command.path, command: null, seen }), {
      done: "Removed the command.",
      undo: ({ version }) => restoreVersion(name, version - 1, version),
    });
  return (
    <Button size="sm" busy={busy} onClick={remove}>
      <Trash2 /> Remove
    </Button>
  );
}
