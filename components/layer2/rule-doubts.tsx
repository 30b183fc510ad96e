import type { ReactNode } from "react";
import { ruleDoubts } from "@/lib/queries/rule-doubts.ts";
import { type Context, can } from "@/lib/services/context.ts";
import { DecideButtons } from "../rules/decide-buttons.tsx";
import { Badge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";

const KINDS = { stale: "Tool changed", contradicted: "Contradicted", idle: "Idle", suspect: "Suspect" };

/** Of one rule, or of all in the current release. */
export async function RuleDoubtsPanel({
  context,
  id,
}: {
  context: Context;
  id?: string;
}): Promise<ReactNode> {
  const doubts = await ruleDoubts(context, id);
  if (doubts.length === 0) return null;
  return (
    <Panel title="Worth retiring?" className={id ? undefined : "mb-4"} flush>
      <ul className="max-h-64 divide-y overflow-y-auto">
        {doubts.map((doubt) => (
          <li key={doubt.id} className="flex items-center gap-3 px-4 py-2">
            <Badge tone="warn">{KINDS[doubt.kind]}</Badge>
            <p className="wrap-anywhere min-w-0 flex-1">
              {!id && (
                <Link href={`/rules/${doubt.id}`} className="link mr-2 font-mono text-xs">
                  {plainText(doubt.summary)}
                </Link>
              )}
              <span className="text-muted">{plainText(doubt.reason)}</span>
            </p>
            {!id && can(context, "decide") && <DecideButtons rules={[doubt]} only="retire" />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
