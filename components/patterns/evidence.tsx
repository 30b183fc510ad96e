import { Check, CornerDownRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Paging } from "@/lib/queries/list.ts";
import type { Evidence } from "@/lib/queries/pattern-evidence.ts";
import { Pager } from "../table/pager.tsx";
import { Figure } from "../ui/figure.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { ExampleView } from "./example.tsx";

function Attempts({ attempts, sessionId }: Evidence): ReactNode {
  // A fix at the first try is already shown as the right call.
  if (attempts.every(({ fix }) => fix)) return null;
  const runs: (Evidence["attempts"][number] & { times: number })[] = [];
  for (const attempt of attempts) {
    const last = runs.at(-1);
    if (last?.text === attempt.text && last.status === attempt.status && !attempt.fix) last.times++;
    else runs.push({ ...attempt, times: 1 });
  }
  return (
    <ol aria-label="Retries" className="flex flex-col">
      {runs.map(({ id, text, status, fix, times }) => (
        <li key={id}>
          <Link
            href={`/sessions/${sessionId}?call=${id}`}
            className="flex h-6 items-center gap-2 rounded px-3 text-muted text-xs hover:bg-raised"
          >
            {fix ? (
              <Check className="size-3.5 text-good" />
            ) : status === "failed" ? (
              <X className="size-3.5 text-bad" />
            ) : (
              <CornerDownRight className="size-3.5" />
            )}
            <span className="min-w-0 flex-1 truncate font-mono">{plainText(text)}</span>
            {fix ? "the fix" : status === "failed" ? "failed" : "a detour"}
            {times > 1 && `, ${times} times`}
          </Link>
        </li>
      ))}
    </ol>
  );
}

function Costs({ attempts, retries, wasted, tokens, durationMs, estimated }: Evidence): ReactNode {
  const shared = attempts.length - retries;
  return (
    <span className="ml-auto">
      <Figure name="retries" value={retries} noun />
      {shared > 0 && ` (${shared} more counted with another mistake)`} ·{" "}
      <Figure name="wasted" value={wasted} noun /> ·{" "}
      <Figure name="tokens" value={tokens} estimated={estimated} noun /> ·{" "}
      <Figure name="durationMs" value={durationMs} estimated={estimated} />
    </span>
  );
}

interface EvidencePanelProps extends Paging {
  /** Mistakes that still count, but whose calls are gone. */
  expired: number;
  evidence: Evidence[];
}

export function EvidencePanel({ evidence, expired, ...paging }: EvidencePanelProps): ReactNode {
  return (
    <Panel
      title="Evidence"
      description={expired > 0 && `Not listed: ${plural(expired, "mistake")} past the retention period.`}
      flush
      actions={
        paging.total > paging.size && (
          <div className="-my-1">
            <Pager {...paging} />
          </div>
        )
      }
    >
      <ul id="evidence" className="scroll-mt-28 divide-y">
        {evidence.map((each) => (
          <li key={`${each.callId} ${each.ordinal}`} className="flex flex-col gap-2 px-4 py-3">
            <p className="flex flex-wrap items-center gap-x-3 text-muted text-xs">
              <Link
                href={`/sessions/${each.sessionId}?call=${each.callId}`}
                className="link max-w-64 truncate leading-6"
              >
                Session {plainText(each.session)}
              </Link>
              <span className="wrap-anywhere">{[each.harness, each.model].filter(Boolean).join(" · ")}</span>
              <Costs {...each} />
              <Time value={each.time} />
            </p>
            <ExampleView example={each} />
            <Attempts {...each} />
          </li>
        ))}
      </ul>
      {evidence.length === 0 && (
        <p className="px-4 py-6 text-center text-muted">
          No stored call shows this pattern. It was written by hand, or its logs have been deleted or have
          expired.
        </p>
      )}
    </Panel>
  );
}
