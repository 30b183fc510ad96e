"use client";

import { FolderGit2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { api } from "@/lib/api/client.ts";
import { plural } from "@/lib/plural.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { Project } from "@/lib/services/projects/list.ts";
import type { Column } from "../table/column.ts";
import { figureColumn, nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Field, optionsOf, Select } from "../ui/field.tsx";
import { plainText } from "../ui/format.ts";
import { unfiltered } from "../ui/href.ts";
import { toast } from "../ui/toast.tsx";
import { useAction } from "../ui/use-action.ts";

const merge = (names: string[], into: string): Promise<unknown> =>
  api("POST /projects/merge", { names, into });
const unmerge = (names: string[], from: string): Promise<unknown> =>
  api("POST /projects/unmerge", { names, from });

function Merge({ names, onDone }: { names: string[]; onDone(): void }): ReactNode {
  const { run } = useAction();
  if (names.length < 2) return <span className="text-muted text-xs">Select another to merge them.</span>;
  const submit = async (form: FormData): Promise<void> => {
    const into = String(form.get("into"));
    const others = names.filter((name) => name !== into);
    await merge(others, into);
    const undo = (): Promise<boolean> => run(() => unmerge(others, into), { done: "Undone" });
    toast(`Merged ${plural(names.length, "project")}.`, { page: location.pathname, undo });
    onDone();
  };
  return (
    <FormDialog
      title={`Merge ${plural(names.length, "project")}`}
      description="Filters and lists show them as one, with any worktrees that come later. No rule changes."
      trigger={
        <Button size="sm" variant="primary">
          Merge
        </Button>
      }
      submit="Merge"
      onSubmit={submit}
    >
      <Field label="Under the name">
        <Select name="into">{optionsOf(names)}</Select>
      </Field>
    </FormDialog>
  );
}

function Parts({ project, mayEdit }: { project: Project; mayEdit: boolean }): ReactNode {
  const { run } = useAction();
  const { id, merged, folders } = project;
  const part = (name: string): Promise<boolean> =>
    run(() => unmerge([name], id), {
      done: "It is a project of its own now.",
      undo: () => merge([name], id),
    });
  return (
    <Dialog
      wide
      title={plainText(id)}
      trigger={
        <Button size="sm" variant="ghost">
          {plural(folders.length, "folder")}
        </Button>
      }
    >
      <ul className="divide-y">
        {[...new Set([...merged, ...folders])].map((name) => (
          <li key={name} className="flex min-h-10 items-center gap-2 py-1">
            <span className="wrap-anywhere min-w-0 flex-1 font-mono text-xs">{plainText(name)}</span>
            {merged.includes(name) && <Badge>Merged</Badge>}
            {mayEdit && name !== id && (
              <Button size="sm" aria-label={`Separate ${name}`} onClick={() => part(name)}>
                Separate
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

const columnsFor = (mayEdit: boolean): Column<Project>[] => [
  nameColumn("name", "Project", ({ id }) => ({ name: id, href: unfiltered("/sessions", { project: id }) }), {
    className: "wrap-anywhere whitespace-normal",
  }),
  numberColumn("folders", "Folders", (row) => <Parts project={row} mayEdit={mayEdit} />),
  figureColumn("calls", "calls", { from: "sm" }),
];

export function ProjectsTable({
  listing,
  mayEdit,
}: {
  listing: Listing<Project>;
  mayEdit: boolean;
}): ReactNode {
  return (
    <DataTable
      name="projects"
      columns={useMemo(() => columnsFor(mayEdit), [mayEdit])}
      listing={listing}
      bulk={mayEdit ? (rows, clear) => <Merge names={rows.map(({ id }) => id)} onDone={clear} /> : undefined}
      empty={<EmptyState icon={<FolderGit2 />} title="No log names a project yet" />}
    />
  );
}
