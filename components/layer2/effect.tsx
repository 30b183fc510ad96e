import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { type Change, FEWEST_CALLS, type Proportion } from "@/lib/queries/proportion.ts";
import { type Era, releaseEffect, type ToolEffect } from "@/lib/queries/release-effect.ts";
import type { Context } from "@/lib/services/context.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Definitions, Figure } from "../ui/figure.tsx";
import { FIGURES, formatFigure } from "../ui/figures.ts";
import { formatCount, formatPercent } from "../ui/format.ts";
import { href, unfiltered } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";

const VERDICTS: Record<Change, [Tone, string]> = {
  fell: ["good", "The mistake rate fell"],
  rose: ["bad", "The mistake rate rose"],
  unclear: ["neutral", "No clear change"],
  "too little data": ["neutral", "Too little data"],
};

const interval = ({ low, high }: Proportion): string => `${formatPercent(low)} to ${formatPercent(high)}`;
type Cost = "retries" | "tokens";

interface ComparisonProps {
  label: string;
  before?: string | null;
  after: string;
  children: ReactNode;
}

function Comparison({ label, before, after, children }: ComparisonProps): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-1 font-semibold text-xl tabular-nums tracking-tight">
        {before && <span className="font-normal text-muted">{before} → </span>}
        {after}
      </dd>
      <dd className="mt-0.5 flex flex-col items-start text-muted text-xs leading-6">{children}</dd>
    </div>
  );
}

function Figures({ tool, before, after }: { tool: string; before: Era | null; after: Era }): ReactNode {
  const rows = (path: string, { release }: Era, figures: ReactNode, calls?: string): ReactNode => (
    <Link href={unfiltered(path, { tool, under: release, calls })} className="hover:underline">
      {figures}
    </Link>
  );
  const sample = (when: string, era: Era): ReactNode =>
    rows(
      "/sessions",
      era,
      <>
        {when}: <Figure name="mistaken" value={era.rate.part} /> of{" "}
        <Figure name="calls" value={era.rate.whole} noun /> ({interval(era.rate)})
      </>,
    );
  const spent = (when: string, era: Era, name: Cost): ReactNode =>
    rows(
      "/catalog",
      era,
      <>
        {when}: <Figure name={name} value={era[name]} noun />
      </>,
    );
  const cost = (name: Cost, refused: number): ReactNode => {
    const per100 = (era: Era): string => formatFigure(name, (100 * era[name]) / era.rate.whole);
    return (
      <Comparison
        label={`${FIGURES[name].label} per 100 calls`}
        before={before && per100(before)}
        after={per100(after)}
      >
        {before && spent("Before", before, name)}
        {spent("After", after, name)}
        {refused > 0 && `Not counted: ${formatFigure(name, refused)} for calls that a rule refused`}
      </Comparison>
    );
  };
  const { hitRate, answered } = after;
  return (
    <dl className="mt-3 grid grid-cols-2 gap-x-6 gap-y-4 max-sm:grid-cols-1 xl:grid-cols-[3fr_3fr_2fr_2fr]">
      <Comparison
        label="Mistake rate"
        before={before && formatPercent(before.rate.share)}
        after={formatPercent(after.rate.share)}
      >
        {before && sample("Before", before)}
        {sample("After", after)}
      </Comparison>
      <Comparison label="Hit rate" after={formatPercent(hitRate.share)}>
        {hitRate.whole === 0
          ? "No mistake since the release"
          : rows(
              "/sessions",
              after,
              <>
                <Figure name="calls" value={hitRate.part} noun /> absorbed, {formatCount(after.rate.part)}{" "}
                still wrong ({interval(hitRate)})
              </>,
              "absorbed",
            )}
        {answered > 0 && `${plural(answered, "call")} answered with advice`}
      </Comparison>
      {cost("retries", after.refusedRetries)}
      {cost("tokens", after.refusedTokens)}
    </dl>
  );
}

function ToolRow({ tool, before, after, change }: ToolEffect): ReactNode {
  const [tone, verdict] = VERDICTS[change];
  const unknown = after ? after.rate.whole - after.known : 0;
  const remarks = [
    !after && "No call of it has arrived under this release.",
    after && change === "too little data" && `A comparison needs ${FEWEST_CALLS} calls on each side.`,
    after &&
      before &&
      `“Before” is ${before.release > 0 ? `release ${before.release}` : "the time before any release"}.`,
    unknown > 0 && `${plural(unknown, "call")} of unknown release counted by date.`,
  ];
  return (
    <li className="px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link href={href("/catalog", { tool })} className="link wrap-anywhere font-medium font-mono text-xs">
          {tool}
        </Link>
        <Badge tone={tone}>{verdict}</Badge>
        <span className="text-muted text-xs">{remarks.filter(Boolean).join(" ")}</span>
      </div>
      {after && <Figures tool={tool} before={before} after={after} />}
    </li>
  );
}

export async function EffectPanel({
  context,
  release,
}: {
  context: Context;
  release: number;
}): Promise<ReactNode> {
  const tools = await releaseEffect(context, release);
  if (tools.length === 0) return null;
  return (
    <Panel
      title={`Before and after release ${release}`}
      description="The hit rate is the calls that its rules absorbed, out of those and the wrong calls. Ranges are 95% intervals."
      flush
    >
      <ul className="divide-y">
        {tools.map((tool) => (
          <ToolRow key={tool.toolId} {...tool} />
        ))}
      </ul>
      <div className="border-t px-4 py-2">
        <Definitions names={["mistaken", "retries", "tokens"]} />
      </div>
    </Panel>
  );
}
