"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { Swatch } from "../ui/badge.tsx";
import { formatCompact, formatPercent } from "../ui/format.ts";
import { keepFilter } from "../ui/href.ts";

export interface Step {
  /** Under the axis. */
  tick: string;
  /** Atop the tooltip. */
  title: string;
  note?: string;
  href: string;
  /** A line is drawn through the step, with this label. */
  mark?: string;
  values: Record<string, number>;
}

interface StepChartProps {
  label: string;
  steps: Step[];
  series: { key: string; label: string; color: string }[];
  percent?: boolean;
}

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };

/** Stacked bars. A click, or the arrow keys and Enter, opens the rows behind one. */
export function StepChart({ label, steps, series, percent }: StepChartProps): ReactNode {
  const router = useRouter();
  const params = useSearchParams();
  const pointed = useRef<Step>(undefined);
  const format = percent ? formatPercent : formatCompact;
  const open = (step: Step | undefined): void => step && router.push(keepFilter(step.href, params));
  const tooltip = (index: unknown): ReactNode => {
    const step = index === undefined ? undefined : steps[Number(index)];
    pointed.current = step;
    if (!step) return null;
    return (
      <div className="floating min-w-44 max-w-72 px-3 py-2 text-xs">
        <p className="truncate font-medium">{step.title}</p>
        {step.note && <p className="text-muted">{step.note}</p>}
        {series
          .filter(({ key }) => step.values[key])
          .map(({ key, label: name, color }) => (
            <p key={key} className="mt-1 flex items-center gap-1.5">
              <Swatch color={color} /> <span className="flex-1 text-muted">{name}</span>
              <span className="pl-3 tabular-nums">{format(step.values[key] ?? 0)}</span>
            </p>
          ))}
      </div>
    );
  };
  return (
    <figure className="h-56" onKeyDown={(event) => event.key === "Enter" && open(pointed.current)}>
      <BarChart
        responsive
        width="100%"
        height="100%"
        aria-label={label}
        data={steps.map((step, index) => ({ ...step.values, index }))}
        margin={{ top: 18, right: 8, bottom: 0, left: 0 }}
        barCategoryGap="14%"
        style={{ cursor: "pointer" }}
        onClick={({ activeIndex }) => activeIndex != null && open(steps[Number(activeIndex)])}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="index"
          minTickGap={36}
          tickFormatter={(index: number) => steps[index]?.tick ?? ""}
        />
        <YAxis {...AXIS} width={40} allowDecimals={percent === true} tickFormatter={format} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: "var(--color-raised)" }}
          content={({ label: index }) => tooltip(index)}
        />
        {series.map(({ key, color }) => (
          <Bar
            key={key}
            dataKey={key}
            stackId="all"
            fill={color}
            maxBarSize={44}
            // The chart knows the step only once it has been hovered, which a tap never does.
            onClick={({ payload }, _place, event) => {
              event.stopPropagation();
              open(steps[payload.index]);
            }}
            isAnimationActive={false}
          />
        ))}
        {[...steps.entries()].map(
          ([index, { mark }]) =>
            mark && (
              <ReferenceLine
                key={mark}
                x={index}
                stroke="var(--color-ink)"
                strokeDasharray="3 3"
                label={{ value: mark, position: "top", fill: "var(--color-ink)", fontSize: 11 }}
              />
            ),
        )}
      </BarChart>
    </figure>
  );
}
