import type { ReactNode } from "react";

interface SparklineProps {
  /** Counts in equal steps of time, oldest first. */
  values: number[];
  color?: string;
}

const WIDTH = 72;
const HEIGHT = 18;

export function Sparkline({ values, color = "var(--color-faint)" }: SparklineProps): ReactNode {
  const most = Math.max(0, ...values);
  if (most === 0) return <span className="text-muted">–</span>;
  const step = WIDTH / values.length;
  const width = Math.min(8, step * 0.7);
  const bars = values.map((value, index) =>
    value > 0
      ? `M${(index * step).toFixed(1)} ${HEIGHT}v-${(2 + (value / most) * (HEIGHT - 2)).toFixed(1)}h${width.toFixed(1)}V${HEIGHT}z`
      : "",
  );
  return (
    <svg role="img" aria-label="Trend" width={WIDTH} height={HEIGHT} className="shrink-0">
      <path d={`M0 ${HEIGHT - 0.5}H${WIDTH}`} stroke="var(--color-line-strong)" />
      <path d={bars.join("")} fill={color} />
    </svg>
  );
}
