"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import { isOffered } from "@/lib/packs/offer.ts";
import { importRun } from "../imports/run-import.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { useAnswer } from "../ui/use-answer.ts";
import { PackList } from "./pack-list.tsx";

const SHOWN = 4;

const ask = () => api("GET /packs", {});

/**
 * The packs that match the catalog `after` an import: by default this tab's latest, if it has one.
 * Trying them takes a while, so the page shows first.
 */
export function PackOffers({ after, mayAdd }: { after?: string; mayAdd: boolean }): ReactNode {
  const run = importRun.use();
  const latest = run?.report?.calls && !run.running ? run.report.id : null;
  const { result, stale } = useAnswer(after ?? latest, ask);
  const offered = result?.items.filter(isOffered) ?? [];
  if (stale || offered.length === 0) return null;
  return (
    <Panel
      flush
      title="Packs that match"
      description="Ready rules for well-known tools, tried on all stored mistakes. Adding a pack only proposes its rules."
      actions={
        <Link href="/rules?tab=packs" className="link text-xs">
          {offered.length > SHOWN ? `${offered.length - SHOWN} more match` : "All packs"}
        </Link>
      }
    >
      <PackList packs={offered.slice(0, SHOWN)} mayAdd={mayAdd} />
    </Panel>
  );
}
