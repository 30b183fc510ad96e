import { History } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { ContractHistory, ToolDetail } from "@/lib/queries/tool-detail.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { RestoreVersion } from "./restore-version.tsx";

const CHANGES_SHOWN = 300;
const TONES = { added: "text-good", removed: "text-bad", changed: "text-ink" };

export function ContractVersions({
  tool,
  history,
  mayEdit,
}: {
  tool: ToolDetail;
  history: ContractHistory;
  mayEdit: boolean;
}): ReactNode {
  const { versions, shown, changes } = history;
  if (versions.length === 0) {
    return (
      <Panel>
        <EmptyState icon={<History />} title="No versions yet">
          Each change to the contract makes a version, and flags the rules that it makes stale.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[20rem_minmax(0,1fr)]">
      <Panel title="Versions" flush>
        <div className="divide-y">
          {versions.map(({ version, source, author, createdAt }) => (
            <Link
              key={version}
              href={`/tools/${tool.id}?tab=versions&version=${version}`}
              aria-current={version === shown || undefined}
              className="block px-4 py-2 -outline-offset-2 hover:bg-raised aria-[current]:bg-accent-soft"
            >
              <span className="flex justify-between gap-2">
                <span className="font-medium">Version {version}</span>
                <span className="text-muted text-xs">
                  <Time value={createdAt} />
                </span>
              </span>
              <span className="block truncate text-muted text-xs" title={source}>
                {author} · {plainText(source)}
              </span>
            </Link>
          ))}
        </div>
      </Panel>
      <Panel
        title={`What version ${shown} changed`}
        actions={
          mayEdit &&
          shown !== tool.contractVersion && (
            <RestoreVersion tool={tool.name} version={shown} current={tool.contractVersion} />
          )
        }
      >
        {changes.length === 0 && <p className="text-muted">Only descriptions.</p>}
        <ul className="font-mono text-xs leading-6">
          {[...changes.slice(0, CHANGES_SHOWN).entries()].map(([place, { change, text }]) => (
            <li key={place} className={`wrap-anywhere ${TONES[change]}`}>
              {plainText(text)}
            </li>
          ))}
        </ul>
        {changes.length > CHANGES_SHOWN && (
          <p className="mt-2 text-muted">And {plural(changes.length - CHANGES_SHOWN, "more change")}.</p>
        )}
      </Panel>
    </div>
  );
}
