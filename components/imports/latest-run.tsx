"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { ButtonLink, IconButton } from "../ui/button.tsx";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { ImportProgress, summarise } from "./import-progress.tsx";
import { importRun } from "./run-import.ts";

const SKIPS_SHOWN = 3;

/** The progress, then the outcome, of the import that this tab started. */
export function LatestRun(): ReactNode {
  const run = importRun.use();
  if (!run) return null;
  const { running, report, error } = run;
  if (error) return <Notice tone="bad">{error}</Notice>;
  if (running || !report) {
    return (
      <Panel title={report ? `Importing ${report.label}` : "Importing"}>
        <ImportProgress report={report} />
      </Panel>
    );
  }
  const actions = (
    <>
      {report.calls > 0 && (
        <ButtonLink size="sm" variant="primary" href="/" onClick={() => importRun.set(null)}>
          See the overview
        </ButtonLink>
      )}
      <IconButton label="Close the report" onClick={() => importRun.set(null)}>
        <X />
      </IconButton>
    </>
  );
  return (
    <Panel title={report.label} actions={actions}>
      <div className="-mt-2 flex flex-col gap-2">
        <p>{summarise(report)}</p>
        {report.error && <Notice tone="bad">{report.error}</Notice>}
        {report.skipped.length > 0 && (
          <ul className="flex flex-col gap-1 text-muted">
            {[...report.skipped.slice(0, SKIPS_SHOWN).entries()].map(([place, { file, line, reason }]) => (
              <li key={place} className="wrap-anywhere">
                Skipped <Code>{line === null ? file : `${file}:${line}`}</Code> {plainText(reason)}
              </li>
            ))}
          </ul>
        )}
        {report.skipped.length > SKIPS_SHOWN && (
          <Link href={`/imports/${report.id}`} className="link self-start">
            See all {plural(report.skipped.length, "skipped file or line", "skipped files and lines")}
          </Link>
        )}
      </div>
    </Panel>
  );
}
