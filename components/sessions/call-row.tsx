import clsx from "clsx";
import { Check, CircleDashed, CircleSlash, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { shorten } from "@/lib/diagnose/title.ts";
import { plural } from "@/lib/plural.ts";
import type { TimelineCall } from "@/lib/queries/session-timeline.ts";
import { Badge, Swatch } from "../ui/badge.tsx";
import { Code, CodeBlock } from "../ui/code.tsx";
import { formatClock, formatCount, formatDuration, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { categoryColor, KIND_LABELS } from "../ui/words.ts";

const MARKS = {
  ok: { Icon: Check, label: "Worked", color: "text-faint" },
  failed: { Icon: TriangleAlert, label: "Failed", color: "text-warn" },
  cancelled: { Icon: CircleSlash, label: "Cancelled", color: "text-faint" },
  unknown: { Icon: CircleDashed, label: "No result", color: "text-faint" },
  mistake: { Icon: X, label: "Mistake", color: "text-bad" },
  refused: { Icon: X, label: "Refused", color: "text-bad" },
  fix: { Icon: Check, label: "Fix", color: "text-good" },
};

const LINE_LENGTH = 300;

function textOf({ commands, server, name, input }: TimelineCall, indent?: number): string {
  if (commands.length > 0) return commands.join("\n");
  const body = typeof input === "string" ? input : JSON.stringify(input, null, indent);
  return `${[server, name].filter(Boolean).join("/")} ${body}`;
}

function factsOf(call: TimelineCall): string {
  const facts = [
    MARKS[call.status].label,
    call.exitCode !== null && `exit code ${call.exitCode}`,
    call.durationMs !== null && formatDuration(call.durationMs),
    `${plural(call.outputSize, "character")} of output${call.outputSize > call.output.length ? ", not all kept" : ""}`,
    call.outputCut && `${formatCount(call.outputCut)} of them never shown to the model`,
    call.model,
    call.agent && `subagent ${call.agent}`,
    call.release !== null && `handled by release ${call.release}`,
  ];
  return plainText(facts.filter(Boolean).join(" · "));
}

/** One line that unfolds to the whole call and its output; beneath it, what was wrong with it. */
export function CallRow({ call, sought }: { call: TimelineCall; sought: boolean }): ReactNode {
  const { Icon, label, color } =
    MARKS[call.mistakes.length > 0 ? "mistake" : call.refused ? "refused" : call.fixes ? "fix" : call.status];
  return (
    <li id={`call-${call.rowId}`} className={clsx("scroll-mt-32", sought && "bg-accent-soft")}>
      <details open={sought}>
        <summary className="flex h-8 list-none items-center gap-2.5 px-3 -outline-offset-2 hover:bg-raised">
          <span className="w-9 shrink-0 text-right text-muted text-xs tabular-nums">
            {formatCount(call.number)}
          </span>
          <Icon className={color} role="img" aria-label={label} aria-hidden={false} />
          <code className="flex-1 truncate font-mono text-xs">
            {call.expired ? "Past the retention period" : plainText(textOf(call).slice(0, LINE_LENGTH))}
          </code>
          {call.fixes && <Badge tone="good">Fix</Badge>}
          {call.absorbed && <Badge tone="good">Absorbed</Badge>}
          {call.refused && <Badge tone="warn">Refused by Sancho</Badge>}
          {call.agent && <Badge title={call.agent}>Subagent</Badge>}
          {call.time !== null && (
            <span className="text-muted text-xs tabular-nums max-sm:hidden">{formatClock(call.time)}</span>
          )}
        </summary>
        <div className="flex flex-col gap-1.5 px-3 pt-1 pb-3 sm:pl-20.5">
          {!call.expired && <CodeBlock>{textOf(call, 2)}</CodeBlock>}
          {call.output && <CodeBlock>{call.output}</CodeBlock>}
          <p className="wrap-anywhere text-muted text-xs">{factsOf(call)}</p>
        </div>
      </details>
      {call.mistakes.map(({ ordinal, patternId, category, kind, token, silent, printed, error }) => (
        <p key={ordinal} className="flex items-center gap-x-2 pr-3 pb-1.5 pl-20.5 text-xs max-sm:flex-wrap">
          <Link
            href={`/patterns/${patternId}`}
            className="flex min-h-6 max-w-full shrink-0 items-center gap-1.5 font-medium hover:underline"
          >
            <Swatch color={categoryColor(category)} /> {KIND_LABELS[kind]}{" "}
            {token && <Code tone="bad">{shorten(token)}</Code>}
          </Link>
          {silent && (
            <Badge tone="warn" title="The tool reported nothing; only its contract shows the mistake">
              Silent
            </Badge>
          )}
          {error && !printed && <Badge title="These words are Sancho's, not the tool's">Sancho</Badge>}
          <span className="truncate text-muted">{plainText(error?.slice(0, LINE_LENGTH) ?? "")}</span>
        </p>
      ))}
    </li>
  );
}
