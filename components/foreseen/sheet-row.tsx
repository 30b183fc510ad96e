import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { describeRule } from "@/lib/rules/describe.ts";
import { Badge } from "../ui/badge.tsx";
import { Code } from "../ui/code.tsx";
import { Checkbox } from "../ui/field.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import type { Line } from "./lines.ts";

const FEW = 5;

function Sources({ sources, sought }: { sources: string[]; sought: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const shown = sources.filter(
    (source, at) =>
      open ||
      at < (sources.length > FEW + 1 ? FEW : FEW + 1) ||
      (sought && source.toLowerCase().includes(sought)),
  );
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-1">
      {shown.map((source) => (
        <Code key={source}>{source}</Code>
      ))}
      {shown.length < sources.length && (
        <button type="button" className="link min-h-6 px-1 text-xs" onClick={() => setOpen(true)}>
          {sources.length - shown.length} more
        </button>
      )}
    </span>
  );
}

interface Props {
  line: Line;
  ticked: boolean;
  sought: string;
  /** Absent for someone who may not decide. */
  onTick?: (ids: string[], ticked: boolean) => void;
}

export const SheetRow = memo(function SheetRow({
  line: { rule, pairs, section },
  ticked,
  sought,
  onTick,
}: Props): ReactNode {
  const sentence = plainText(describeRule(rule.body));
  // A command's own words say where it applies.
  const scoped = section !== "Commands" && section !== "Forgiving";
  return (
    <li className="flex items-start gap-2 px-4 py-1.5">
      <Checkbox
        aria-label={sentence}
        checked={ticked}
        disabled={!onTick || rule.blocked}
        onChange={(event) => onTick?.([rule.id], event.target.checked)}
      />
      <div
        className={clsx(
          "grid min-w-0 flex-1 items-baseline gap-x-3 gap-y-1",
          scoped ? "md:grid-cols-[9rem_minmax(0,1fr)_6.5rem]" : "md:grid-cols-[minmax(0,1fr)_6.5rem]",
        )}
      >
        {scoped && (
          <span
            className={clsx("wrap-anywhere text-muted text-xs leading-6", rule.body.command && "font-mono")}
          >
            {plainText(rule.body.command ?? "Whole tool")}
          </span>
        )}
        <div className="flex min-w-0 flex-col gap-1">
          {pairs.length === 0 && <p className="leading-6">{sentence}</p>}
          {pairs.map(({ sources, target }) => (
            <div
              key={target}
              className="grid items-baseline gap-x-3 gap-y-1 lg:grid-cols-[minmax(0,1fr)_17rem] xl:grid-cols-[minmax(0,1fr)_21rem]"
            >
              <Sources sources={sources} sought={sought} />
              <span className="flex min-w-0 items-baseline gap-1.5">
                <ArrowRight aria-label="becomes" className="mt-0.5 self-start text-faint md:mt-1" />
                <Code tone={ticked ? "good" : "neutral"}>{target}</Code>
              </span>
            </div>
          ))}
          {rule.warning && <p className="wrap-anywhere text-warn text-xs">{plainText(rule.warning)}</p>}
        </div>
        <span className="flex flex-wrap items-center gap-x-2 md:justify-end">
          {rule.absorbed > 0 && (
            <Badge tone="good" title="Stored mistakes that it would absorb">
              {formatCount(rule.absorbed)} seen
            </Badge>
          )}
          <Link
            href={`/rules/${rule.id}`}
            prefetch={false}
            className="link text-xs leading-6"
            aria-label={`Open: ${sentence}`}
          >
            Open
          </Link>
        </span>
      </div>
    </li>
  );
});
