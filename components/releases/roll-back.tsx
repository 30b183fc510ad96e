"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import type { RollbackView } from "@/lib/queries/release-view.ts";
import { diffSize } from "@/lib/services/releases/diff.ts";
import { plainText } from "../ui/format.ts";
import { ReleaseDialog } from "./publish.tsx";
import { describeDiff, RuleDiff } from "./rule-diff.tsx";

function consequence({ from, to }: RollbackView["moves"][number]): string {
  const lost = from.edit?.status === "proposed" && from.edit.revision !== to.revision;
  if (to.status === "retired") return `is retired${lost ? ", and its pending edit with it" : ""}.`;
  const back = from.status === "approved" ? "goes back to" : "is approved again, at";
  const edit = to.edit?.status === "proposed" ? "waits for approval" : "is declined";
  return `${back} revision ${to.revision}${to.edit ? `; revision ${to.edit.revision} ${edit}` : ""}.`;
}

interface RollBackProps {
  number: number;
  latest: number;
  plan: RollbackView;
}

export function RollBackButton({ number, latest, plan: { digest, diff, moves } }: RollBackProps): ReactNode {
  return (
    <ReleaseDialog
      wide
      title={`Roll back to release ${number}?`}
      description={`Its rules and contracts are published again as release ${latest + 1}. Against release ${latest}: ${describeDiff(diff)}.`}
      submit="Roll back"
      publish={(note) => api("POST /releases/{number}/rollback", { number, note, current: latest, digest })}
      label="Roll back to this"
    >
      {diffSize(diff) > 0 && (
        <div className="max-h-72 overflow-y-auto rounded-lg border">
          <RuleDiff {...diff} />
        </div>
      )}
      <section aria-label="In the catalog">
        <p className="text-muted">
          {moves.length > 0 ? "So that the next release keeps to it:" : "No rule in the catalog changes."}
        </p>
        <ul className="my-1 max-h-40 overflow-y-auto">
          {moves.map((move) => (
            <li key={move.id} className="wrap-anywhere py-0.5">
              <span className="font-mono text-xs">{plainText(move.summary)}</span> {consequence(move)}
            </li>
          ))}
        </ul>
        <p className="text-muted">Other decisions that are not published yet stay in the draft.</p>
      </section>
    </ReleaseDialog>
  );
}
