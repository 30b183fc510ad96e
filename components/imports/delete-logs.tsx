"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { toast } from "../ui/toast.tsx";
import { importRun } from "./run-import.ts";

const EFFECTS = {
  import: "Its calls and mistakes are removed, except those that another import supplied too.",
  trial: "Its figures, calls and mistakes are removed.",
  session: "Its calls and mistakes are removed.",
};

const DEMO_EFFECTS =
  "All of its calls are removed, with the rules and the release that it made. What you decided yourself stays. If you have published since, so does its release, and its rules are retired.";

/** Asks first, since deleted logs cannot be brought back by undo. */
export function DeleteLogs({
  what,
  id,
  demo,
}: {
  what: keyof typeof EFFECTS;
  id: string;
  demo?: boolean;
}): ReactNode {
  const router = useRouter();
  const remove = async (): Promise<void> => {
    await api(`DELETE /${what}s/{id}`, { id });
    if (importRun.get()?.report?.id === id) importRun.set(null);
    toast(`Deleted the ${demo ? "demo" : what}.`);
    router.replace(`/${what}s`);
  };
  return (
    <FormDialog
      title={demo ? "Delete the demo?" : `Delete this ${what}?`}
      description={
        demo
          ? DEMO_EFFECTS
          : `${EFFECTS[what]} Rules, reviews and releases stay, and your log files are not touched.`
      }
      label="Delete"
      icon={<Trash2 />}
      submit={`Delete ${what}`}
      danger
      onSubmit={remove}
    />
  );
}
