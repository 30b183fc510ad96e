"use client";

import { ChevronRight, Pencil, Plus, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { plural } from "@/lib/plural.ts";
import type { CommandPage, ToolDetail } from "@/lib/queries/tool-detail.ts";
import type { CommandContract } from "@/lib/runtime/contract.ts";
import { Pager } from "../table/pager.tsx";
import { SearchBox } from "../table/search-box.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { plainText } from "../ui/format.ts";
import { CommandDialog } from "./command-dialog.tsx";
import { CommandMarks, RemoveCommand } from "./command-marks.tsx";
import { ParamList } from "./param-list.tsx";

function Command({
  tool,
  command,
  actions,
}: {
  tool: ToolDetail;
  command: CommandContract;
  actions: ReactNode;
}): ReactNode {
  const { path, summary, params, complete, effect, safeToRepeat } = command;
  return (
    <details className="group">
      <summary className="flex h-10 list-none items-center gap-2.5 px-3 -outline-offset-2 hover:bg-canvas">
        <ChevronRight className="size-3.5 text-faint group-open:rotate-90" />
        <code className="max-w-[60%] shrink-0 truncate font-mono text-xs">
          {plainText(path || tool.name)}
        </code>
        <span className="min-w-0 flex-1 truncate text-muted">{plainText(summary ?? "")}</span>
        {effect && (
          <Badge tone={effect === "destructive" ? "bad" : "good"}>
            {effect === "destructive" ? "Destructive" : "Harmless"}
          </Badge>
        )}
        {safeToRepeat && <Badge tone="good">Safe to repeat</Badge>}
        <span className="w-36 shrink-0 text-right text-muted text-xs max-md:hidden">
          {params
            ? `${complete ? "" : "at least "}${plural(params.length, "parameter")}`
            : "parameters unknown"}
        </span>
      </summary>
      <div className="flex flex-col gap-3 pt-2 pr-4 pb-4 pl-9">
        {params?.length ? (
          <ParamList params={params} />
        ) : (
          <p className="text-muted text-xs">
            {complete ? "It takes no parameters." : "Its parameters are not known, so any passes."}
          </p>
        )}
        {actions && <div className="flex flex-wrap items-center gap-x-4 gap-y-2">{actions}</div>}
      </div>
    </details>
  );
}

interface CommandListProps {
  tool: ToolDetail;
  /** Null while the tool has no contract. */
  contract: CommandPage | null;
  mayEdit: boolean;
}

export function CommandList({ tool, contract, mayEdit }: CommandListProps): ReactNode {
  const params = useSearchParams();
  const [editing, setEditing] = useState<{ command?: CommandContract } | null>(null);
  const form = contract?.form ?? tool.form;
  const add = mayEdit && (
    <Button size="sm" onClick={() => setEditing({})}>
      <Plus /> Add a command
    </Button>
  );
  const actions = (command: CommandContract): ReactNode => (
    <>
      <CommandMarks tool={tool} command={command} />
      <span className="ml-auto flex gap-2">
        <Button size="sm" onClick={() => setEditing({ command })}>
          <Pencil /> Correct
        </Button>
        <RemoveCommand tool={tool} command={command} />
      </span>
    </>
  );
  const bare = !contract || (contract.total === 0 && !params.has("q"));
  return (
    <div className="flex flex-col gap-3">
      {!bare && (
        <div className="flex flex-wrap justify-between gap-2">
          <SearchBox label="Search the contract" />
          {add}
        </div>
      )}
      <div className="divide-y overflow-clip rounded-lg border bg-panel">
        {bare && (
          <EmptyState title="No commands are known yet" action={add}>
            A contract lists the tool's real commands, parameters and values. Add one from its help text or
            schema, or write it here command by command.
          </EmptyState>
        )}
        {!bare && contract.total === 0 && <EmptyState icon={<SearchX />} title="No commands match" />}
        {contract?.commands.map((command) => (
          <Command key={command.path} tool={tool} command={command} actions={mayEdit && actions(command)} />
        ))}
      </div>
      {!!contract?.total && <Pager {...contract} />}
      {editing && (
        <CommandDialog tool={tool} form={form} command={editing.command} onClose={() => setEditing(null)} />
      )}
    </div>
  );
}
