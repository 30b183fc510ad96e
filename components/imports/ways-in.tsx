"use client";

import { FlaskConical, Laptop } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Code } from "../ui/code.tsx";
import { toast } from "../ui/toast.tsx";
import { Dropzone } from "./dropzone.tsx";
import { summarise } from "./import-progress.tsx";
import { LatestRun } from "./latest-run.tsx";
import { type ImportSource, importRun, runImport } from "./run-import.ts";

function Way({
  title,
  action,
  children,
}: {
  title: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-start gap-1 rounded-lg border bg-panel p-4">
      <h2 className="flex flex-wrap items-center gap-2 font-semibold">{title}</h2>
      <p className="text-muted">{children}</p>
      {action && <div className="mt-auto pt-2">{action}</div>}
    </div>
  );
}

/** Files, this computer's logs, or the demo. */
export function WaysIn({ alone }: { alone: boolean }): ReactNode {
  const router = useRouter();
  const busy = importRun.use()?.running ?? false;
  const start = async (source: ImportSource): Promise<void> => {
    const report = await runImport(source);
    // Anywhere else the report is about to give way to the data, or is out of sight.
    if (report?.calls && location.pathname !== "/imports") {
      const skips = report.skipped.length > 0 || report.error ? " Imports lists what was skipped." : "";
      toast(summarise(report) + skips);
    }
    router.refresh();
  };
  const button = (source: ImportSource, label: string): ReactNode => (
    <Button disabled={busy} onClick={() => start(source)}>
      {label}
    </Button>
  );
  return (
    <>
      <LatestRun />
      <div className="@container">
        <div className="grid @4xl:grid-cols-[2fr_1fr_1fr] @xl:grid-cols-2 gap-3 @xl:@max-4xl:*:first:col-span-2">
          <Dropzone disabled={busy} onFiles={start} />
          <Way
            title={
              <>
                <Laptop /> {alone ? "This computer" : "Your computer"}
              </>
            }
            action={alone && button("computer", "Import this computer's logs")}
          >
            {alone ? (
              "Reads the folders where your coding agents keep their logs. Prompts and replies are not stored."
            ) : (
              <>
                Set <Code>SANCHO_URL</Code> and <Code>SANCHO_TOKEN</Code>, then run <Code>sancho import</Code>{" "}
                where your agents keep their logs.
              </>
            )}
          </Way>
          <Way
            title={
              <>
                <FlaskConical /> Demo <Badge>Model-generated</Badge>
              </>
            }
            action={button("demo", "Load the demo")}
          >
            A model doing chores with a strict issue tracker. Delete it under Imports when you are done.
          </Way>
        </div>
      </div>
    </>
  );
}
