import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { runtimeList } from "@/lib/queries/runtime-list.ts";
import type { Context } from "@/lib/services/context.ts";
import { Badge } from "../ui/badge.tsx";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";

export async function RuntimesPanel({ context }: { context: Context }): Promise<ReactNode> {
  const { runtimes, total } = await runtimeList(context);
  return (
    <Panel title="Runtimes" description="The release that each one used for its last decision." flush>
      {total === 0 && (
        <p className="px-4 py-3 text-muted">
          None has reported yet. Those on this computer appear by themselves; others need{" "}
          <Code>SANCHO_URL</Code> and a token.
        </p>
      )}
      <ul className="divide-y">
        {runtimes.map(({ name, adapter, release, decisions, lastSeen, behind }) => (
          <li key={`${adapter} ${name}`} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
            <span className="wrap-anywhere min-w-0 flex-1 basis-40">
              <span className="font-mono text-xs">{plainText(name)}</span>{" "}
              <span className="text-muted text-xs">{adapter}</span>
            </span>
            {behind && (
              <Badge tone="warn" title="It has used an older release since the current one was published">
                Rollout gap
              </Badge>
            )}
            {release > 0 ? (
              <Link href={`/releases/${release}`} className="link">
                Release {release}
              </Link>
            ) : (
              <Badge title="Its bundle was not published by this catalog">Unknown release</Badge>
            )}
            <span className="text-muted text-xs tabular-nums sm:w-52 sm:text-right">
              {plural(decisions, "decision")} · <Time value={lastSeen} />
            </span>
          </li>
        ))}
      </ul>
      {total > runtimes.length && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          And {plural(total - runtimes.length, "other")}.
        </p>
      )}
    </Panel>
  );
}
