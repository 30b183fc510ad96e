"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, startTransition, useOptimistic } from "react";
import { api } from "@/lib/api/client.ts";
import type { CommandContract } from "@/lib/runtime/contract.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { useAction } from "../ui/use-action.ts";

interface CommandProps {
  toolId: string;
  command: CommandContract;
}

const EFFECTS = { destructive: "Destructive", harmless: "Harmless" } as const;

/** What only a person can know of a command. Rules lead only to harmless ones, and retry only safe ones. */
export function CommandMarks({ toolId, command }: CommandProps): ReactNode {
  const { run } = useAction();
  const [marks, expect] = useOptimistic({
    effect: command.effect ?? null,
    safeToRepeat: command.safeToRepeat ?? false,
  });
  const mark = (next: typeof marks): void =>
    startTransition(async () => {
      expect(next);
      await run(() => api("POST /tools/{id}/marks", { id: toolId, command: command.path, ...next }));
    });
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

export function RemoveCommand({ toolId, command }: CommandProps): ReactNode {
  const { run, busy } = useAction();
  const save = (kept: boolean): Promise<unknown> =>
    api("POST /tools/{id}/commands", {
      id: toolId,
      path: command.path,
      command: kept ? { ...command } : null,
    });
  return (
    <Button
      size="sm"
      busy={busy}
      onClick={() => run(() => save(false), { done: "Removed the command.", undo: () => save(true) })}
    >
      <Trash2 /> Remove
    </Button>
  );
}
