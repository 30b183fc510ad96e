import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { RuleSavings, Savings } from "@/lib/queries/rule-savings.ts";
import { Swatch } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCount, formatPercent, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Estimate } from "../ui/stat.tsx";

interface SavingsProps {
  savings: RuleSavings;
  mistakes: number;
  /** The filter takes part of some patterns, so their backtests are shared out. */
  estimated: boolean;
}

const SHOWN = 5;

function ShareBar({ shown, mistakes }: { shown: Savings; mistakes: number }): ReactNode {
  const parts = [
    { label: "absorbed: the call just works", value: shown.absorbed, color: "var(--color-accent-solid)" },
    {
      label: "answered with what to do",
      value: shown.answered,
      color: "color-mix(in srgb, var(--color-accent) 45%, transparent)",
    },
    { label: "left", value: mistakes - shown.absorbed - shown.answered, color: "var(--color-line-strong)" },
  ].filter((part) => part.value >= 0.5);
  return (
    <div>
      <div className="flex h-2 gap-0.5 overflow-hidden rounded-full">
        {parts.map(({ label, value, color }) => (
          <span key={label} style={{ flex: value, background: color }} />
        ))}
      </div>
      <div className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
        {parts.map(({ label, value, color }) => (
          <span key={label} className="flex items-center gap-1.5">
            <Swatch color={color} /> {formatCount(value)} {label}
          </span>
        ))}
      </div>
    </div>
  );
}

function nextStep({ toReview: count, approved, unpublished }: RuleSavings): { label: string; href: string } {
  if (count > 0)
    return { label: `Review ${plural(count, "recommended rule")}`, href: "/rules?recommended=1" };
  if (approved.rules.length > 0 && unpublished) return { label: "Publish a release", href: "/releases" };
  return { label: "Triage the patterns", href: "/triage" };
}

/** The answer to "what should I fix next?": the recommended rules, or once those are settled, the approved ones. */
export function SavingsPanel({ savings, mistakes, estimated }: SavingsProps): ReactNode {
  const proposing = savings.recommended.rules.length > 0;
  const shown = proposing ? savings.recommended : savings.approved;
  const count = proposing ? savings.toReview : shown.rules.length;
  const hints = proposing ? savings.hints : { rules: 0, answered: 0 };
  const answered = shown.answered + hints.answered;
  const next = nextStep(savings);
  const share = (value: number): ReactNode => (
    <span className="text-accent">
      <Estimate when={estimated}>{formatPercent(value / mistakes)}</Estimate>
    </span>
  );
  const subject = proposing
    ? count === 1
      ? "This rule"
      : `These ${plural(count, "rule")}`
    : `Your ${plural(count, "approved rule")}`;
  return (
    <section aria-label="What to do next" className="grid rounded-lg border bg-panel lg:grid-cols-2">
      <div className="flex flex-col gap-4 p-4 lg:p-5">
        <div>
          <h2 className="text-balance font-semibold text-xl leading-snug tracking-tight">
            {count === 0 ? (
              "No rule has enough evidence to be recommended yet."
            ) : (
              <>
                {subject} would absorb {share(shown.absorbed)} of these mistakes
                {hints.rules > 0 ? (
                  <>
                    , and {formatCount(hints.rules)} more would answer {share(answered)} with a hint
                  </>
                ) : (
                  answered > 0 && <>, and answer {share(answered)} with a hint</>
                )}
                .
              </>
            )}
          </h2>
          <p className="mt-1.5 max-w-prose text-muted">
            Agents will keep making the same plausible guesses. A rule makes your tool accept a guess, or
            reply with the right call.{" "}
            {proposing &&
              "These were learned from the retries that worked, and change no working call in your logs."}
            {count === 0 && "You can still judge each proposal yourself, or import more logs."}
          </p>
        </div>
        {count > 0 && <ShareBar shown={{ ...shown, answered }} mistakes={mistakes} />}
        <div className="mt-auto flex flex-wrap items-center gap-2">
          <ButtonLink variant="primary" href={next.href}>
            {next.label} <ArrowRight />
          </ButtonLink>
          {hints.rules > 0 && <ButtonLink href="/rules?tab=proposed">All proposals</ButtonLink>}
          {proposing && savings.approved.rules.length > 0 && (
            <Link href="/releases" className="text-muted text-xs hover:text-ink">
              {plural(savings.approved.rules.length, "approved rule")} would absorb{" "}
              {formatPercent(savings.approved.absorbed / mistakes)} already
            </Link>
          )}
        </div>
      </div>
      {count > 0 && (
        <div className="min-w-0 p-2 max-lg:border-t lg:border-l lg:p-3">
          <div className="flex justify-between px-2 py-1.5 text-muted text-xs">
            <h3>The rules that save most</h3>
            <span>Mistakes</span>
          </div>
          {shown.rules.slice(0, SHOWN).map((rule) => (
            <Link
              key={rule.id}
              href={`/rules/${rule.id}`}
              className="flex h-9 items-center gap-3 rounded-md px-2 hover:bg-raised"
            >
              <span className="flex-1 truncate font-mono text-xs" title={rule.summary}>
                {plainText(rule.summary)}
              </span>
              <span className="whitespace-nowrap text-muted text-xs">
                {rule.absorbed > 0 ? "absorbs" : "answers"}{" "}
                <span className="inline-block min-w-8 pl-0.5 text-right font-medium text-ink text-sm tabular-nums">
                  <Estimate when={estimated}>
                    {estimated ? (
                      formatCount(Math.max(1, rule.absorbed || rule.answered))
                    ) : (
                      <Figure
                        name={rule.absorbed > 0 ? "absorbs" : "handled"}
                        value={rule.absorbed || rule.answered}
                      />
                    )}
                  </Estimate>
                </span>
              </span>
            </Link>
          ))}
        </div>
      )}
    </section>
  );
}
