import type { ReactNode } from "react";
import { DAY_MS, periodOf } from "@/lib/queries/filter.ts";
import type { AgentCount } from "@/lib/queries/pattern-agents.ts";
import type { PatternStep } from "@/lib/queries/pattern-days.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { BarList } from "../charts/bar-list.tsx";
import { StepChart } from "../charts/step-chart.tsx";
import {
  formatCompact,
  formatCount,
  formatDate,
  formatDays,
  formatDuration,
  formatPercent,
  plural,
} from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Panel } from "../ui/panel.tsx";
import { Estimate, Stat, StatRow } from "../ui/stat.tsx";
import { categoryColor } from "../ui/words.ts";

export function PatternCost({
  pattern: { count, sessions, retries, tokens, durationMs, estimated },
}: {
  pattern: PatternView;
}): ReactNode {
  const each = (total: number, format: (value: number) => string): string | undefined =>
    count > 0 ? `${format(total / count)} per mistake` : undefined;
  return (
    <StatRow>
      <Stat label="Mistakes" value={formatCount(count)} note={`in ${plural(sessions, "session")}`} />
      <Stat
        label="Retries"
        value={formatCount(retries)}
        note={each(retries, (value) => String(Number(value.toFixed(1))))}
      />
      <Stat
        label="Tokens wasted"
        value={<Estimate when={estimated}>{formatCompact(tokens)}</Estimate>}
        note={each(tokens, formatCompact)}
      />
      <Stat
        label="Time lost"
        value={<Estimate when={estimated}>{formatDuration(durationMs)}</Estimate>}
        note={each(durationMs, formatDuration)}
      />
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
  const rows = (name: string): string =>
    by === "model"
      ? href(`/patterns/${pattern.id}`, { model: name })
      : href("/catalog", { harness: name, tool: pattern.tool });
  const items = agents.map(({ name, mistakes, calls }) => ({
    label: name || "Not logged",
    value: mistakes,
    figure: formatCount(mistakes),
    note: calls > 0 && formatPercent(Math.min(1, mistakes / calls)),
    href: name ? rows(name) : undefined,
    color: categoryColor(pattern.category),
  }));
  return (
    <Panel title={`By ${by}`} description="Mistakes, and their rate per call of this tool.">
      <BarList items={items} />
    </Panel>
  );
}
