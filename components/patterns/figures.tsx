import type { ReactNode } from "react";
import { DAY_MS, periodOf } from "@/lib/queries/filter.ts";
import type { AgentCount } from "@/lib/queries/pattern-agents.ts";
import type { PatternStep } from "@/lib/queries/pattern-days.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { BarList } from "../charts/bar-list.tsx";
import { StepChart } from "../charts/step-chart.tsx";
import { Figure, FigureStat } from "../ui/figure.tsx";
import { formatDate, formatDays, formatPercent } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Panel } from "../ui/panel.tsx";
import { StatRow } from "../ui/stat.tsx";
import { categoryColor } from "../ui/words.ts";

export function PatternCost({ pattern }: { pattern: PatternView }): ReactNode {
  const { id, count, sessions, retries, wasted, tokens, durationMs, estimated } = pattern;
  const rows = `/patterns/${id}#evidence`;
  const spread = (
    <>
      in <Figure name="sessions" value={sessions} noun />
    </>
  );
  return (
    <StatRow>
      <FigureStat name="mistakes" value={count} aside={spread} href={rows} />
      <FigureStat name="retries" value={retries} href={rows} />
      <FigureStat name="wasted" value={wasted} href={rows} />
      <FigureStat name="tokens" value={tokens} estimated={estimated} href={rows} />
      <FigureStat name="durationMs" value={durationMs} estimated={estimated} href={rows} />
    </StatRow>
  );
}

export function PatternTrend({ pattern, steps }: { pattern: PatternView; steps: PatternStep[] }): ReactNode {
  if (steps.length === 0) return null;
  const drawn = steps.map(({ from, to, mistakes, releases }) => ({
    tick: formatDate(from * DAY_MS, { year: false }),
    title: formatDays(from, to),
    href: `/patterns/${pattern.id}?period=${periodOf(from, to)}`,
    mark: releases.length > 0 ? `Release ${releases.at(-1)}` : undefined,
    values: { mistakes },
  }));
  return (
    <Panel title="Trend" description={`Over the days on which ${pattern.tool} was called.`}>
      <StepChart
        label="Mistakes over time"
        steps={drawn}
        series={[{ key: "mistakes", label: "Mistakes", color: categoryColor(pattern.category) }]}
      />
    </Panel>
  );
}

interface AgentsProps {
  pattern: PatternView;
  by: "model" | "harness";
  agents: AgentCount[];
}

export function PatternAgents({ pattern, by, agents }: AgentsProps): ReactNode {
  if (!agents.some(({ name }) => name)) return null;
  const items = agents.map(({ name, mistakes, calls }) => ({
    label: name || "Not logged",
    value: mistakes,
    figure: <Figure name="mistakes" value={mistakes} />,
    note: calls > 0 && formatPercent(Math.min(1, mistakes / calls)),
    href: name ? href(`/patterns/${pattern.id}`, { [by]: name }) : undefined,
    color: categoryColor(pattern.category),
  }));
  return (
    <Panel title={`By ${by}`} description="Mistakes, and their rate per call of this tool.">
      <BarList items={items} />
    </Panel>
  );
}
