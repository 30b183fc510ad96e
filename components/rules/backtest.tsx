import clsx from "clsx";
import { ChevronRight, CircleCheck, CircleHelp, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Backtest, BacktestExample } from "@/lib/rules/evidence.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { Swatch } from "../ui/badge.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCompact, formatCount, plainText } from "../ui/format.ts";

const PARTS = [
  { key: "absorbed", label: "absorbed", color: "var(--color-good)" },
  { key: "answered", label: "answered with advice", color: "var(--color-accent)" },
  { key: "left", label: "left", color: "var(--color-line-strong)" },
] as const;

const BOX = "min-w-0 flex-1 basis-56 rounded-md border px-3 py-2.5";

/** Dashed and without a figure, so that it cannot be read as a count of none. */
function NoEvidence({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={clsx(BOX, "border-line-strong border-dashed")}>
      <p className="flex items-center gap-1.5 font-medium text-warn">
        <CircleHelp /> No evidence
      </p>
      <p className="mt-1 text-muted text-xs">{children}</p>
    </div>
  );
}

function Mistakes({ backtest }: { backtest: Backtest }): ReactNode {
  const { mistakes, absorbed, answered, retriesSaved, tokensSaved } = backtest;
  if (mistakes === 0)
    return <NoEvidence>No logged mistake is in scope, so the benefit is untested.</NoEvidence>;
  const parts = PARTS.filter(({ key }) => backtest[key] > 0);
  return (
    <div className={BOX}>
      <p className="font-medium">
        {answered === 0 ? "Absorbs" : absorbed === 0 ? "Answers" : "Handles"}{" "}
        <Figure name="handled" value={absorbed + answered} /> of {plural(mistakes, "mistake")}
      </p>
      <div className="my-1.5 flex h-1.5 gap-px overflow-hidden rounded-full">
        {parts.map(({ key, color }) => (
          <span key={key} className="min-w-1" style={{ flex: backtest[key], background: color }} />
        ))}
      </div>
      <p className="flex flex-wrap gap-x-3 text-muted text-xs">
        {parts.map(({ key, label, color }) => (
          <span key={key} className="inline-flex items-center gap-1.5">
            <Swatch color={color} />{" "}
            <span>
              {key === "absorbed" ? <Figure name="absorbs" value={absorbed} /> : formatCount(backtest[key])}{" "}
              {label}
            </span>
          </span>
        ))}
        {tokensSaved > 0 && (
          <span>
            Saves {plural(retriesSaved, "retry", "retries")}, about {formatCompact(tokensSaved)} tokens
          </span>
        )}
      </p>
    </div>
  );
}

function Working({ backtest: { working, changed } }: { backtest: Backtest }): ReactNode {
  if (working === 0)
    return (
      <NoEvidence>
        No logged call in scope is known to have worked, so nothing shows that this is safe.
      </NoEvidence>
    );
  return (
    <div className={clsx(BOX, changed > 0 && "border-bad/40")}>
      <p className={clsx("flex items-center gap-1.5 font-medium", changed > 0 ? "text-bad" : "text-good")}>
        {changed > 0 ? <TriangleAlert /> : <CircleCheck />}
        Changes {changed > 0 ? plural(changed, "working call") : "no working call"}
      </p>
      <p className="mt-1 text-muted text-xs">Replayed over {plural(working, "logged call")} that worked.</p>
    </div>
  );
}

interface ExamplesProps {
  title: string;
  examples: BacktestExample[];
  /** `after` is a message, not a call. */
  said?: boolean;
  /** Evidence against the rule is open from the start. */
  warning?: boolean;
}

function Examples({ title, examples, said, warning }: ExamplesProps): ReactNode {
  if (examples.length === 0) return null;
  const distinct = [...new Map(examples.map((example) => [example.before, example])).values()];
  return (
    <details open={warning} className="group min-w-0 open:w-full">
      <summary
        className={clsx(
          "flex min-h-6 list-none items-center gap-1 font-medium text-xs",
          warning ? "text-bad" : "text-muted hover:text-ink",
        )}
      >
        <ChevronRight className="size-3.5 group-open:rotate-90" /> {title}
      </summary>
      <ul className="mt-1 mb-2 flex flex-col gap-2">
        {distinct.map(({ before, after }) => (
          <li key={before}>
            <WordDiff
              wrong={before}
              right={said || !after || after === before ? null : after}
              labels={["Before", "After"]}
            />
            {said && (
              <p className="wrap-anywhere mt-1 whitespace-pre-wrap px-3 text-muted text-xs">
                {plainText(after)}
              </p>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** What replaying the stored calls through one rule, or a whole set, gave. */
export function BacktestView({ backtest }: { backtest: Backtest }): ReactNode {
  const { examples } = backtest;
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-2">
        <Mistakes backtest={backtest} />
        <Working backtest={backtest} />
      </div>
      <div className="flex flex-wrap gap-x-4 empty:hidden">
        <Examples warning title="Working calls that would change" examples={examples.changed} />
        <Examples warning title="Mistakes whose real fix contradicts it" examples={examples.contradicted} />
        <Examples title="Examples absorbed" examples={examples.absorbed} />
        <Examples said title="Examples answered" examples={examples.answered} />
        <Examples title="Examples left" examples={examples.left} />
      </div>
    </div>
  );
}
