import type { ReactNode } from "react";
import type { Revision } from "@/lib/queries/rule-revisions.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { ruleYaml } from "./rule-yaml.ts";

export function Revisions({
  revisions,
  approved,
  editPath,
}: {
  revisions: Revision[];
  approved: number | null;
  /** For a reader who may edit. */
  editPath?: string;
}): ReactNode {
  return (
    <Panel title="Revisions" flush>
      <ol className="divide-y">
        {revisions.map(({ revision, body, author, createdAt, releases }, at) => {
          const before = revisions[at + 1];
          const last = releases.at(-1);
          return (
            <li key={revision} className="flex flex-col gap-2 px-4 py-3">
              <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
                <span className="font-medium text-ink text-sm">Revision {revision}</span>
                {revision === approved && <Badge tone="good">In force</Badge>}
                <span>
                  {author}, <Time value={createdAt} />
                </span>
                {editPath && revisions.length > 1 && (
                  <Link href={`${editPath}?from=${revision}`} className="link">
                    Edit from this
                  </Link>
                )}
                {last && (
                  <Link href={`/releases/${last}`} className="link ml-auto">
                    {releases.length > 1
                      ? `In ${releases.length} releases, last ${last}`
                      : `In release ${last}`}
                  </Link>
                )}
              </p>
              {before ? (
                <WordDiff wrong={ruleYaml(before.body)} right={ruleYaml(body)} labels={["Before", "After"]} />
              ) : (
                <CodeBlock>{ruleYaml(body)}</CodeBlock>
              )}
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
