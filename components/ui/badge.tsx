import clsx from "clsx";
import type { ReactNode } from "react";
import type { Category } from "@/lib/diagnose/mistake.ts";
import { CATEGORY_WORDS, capitalize, categoryColor } from "./words.ts";

export const TONES = {
  neutral: "bg-raised text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};
export type Tone = keyof typeof TONES;

interface BadgeProps {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", title, children }: BadgeProps): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium font-sans text-xs [&_svg]:size-3",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

const STATUS_TONES: Record<string, Tone> = {
  new: "accent",
  open: "warn",
  covered: "good",
  regressed: "bad",
  proposed: "accent",
  approved: "good",
  reading: "accent",
  running: "accent",
  diagnosing: "accent",
  done: "good",
  ok: "good",
  failed: "bad",
  interrupted: "warn",
};

/** The status of a pattern, rule, import or call. */
export function StatusBadge({ status }: { status: string }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{capitalize(status)}</Badge>;
}

export function Swatch({ color }: { color: string }): ReactNode {
  return <span className="inline-block size-2 shrink-0 rounded-xs" style={{ background: color }} />;
}

export function CategoryChip({ category }: { category: Category | "verbose" }): ReactNode {
  const { label, meaning } = CATEGORY_WORDS[category];
  return (
    <span title={meaning} className="inline-flex items-center gap-1.5 whitespace-nowrap text-muted text-xs">
      <Swatch color={categoryColor(category)} />
      {label}
    </span>
  );
}

export function LayerChip({ layer }: { layer: number }): ReactNode {
  return (
    <Badge
      tone={layer === 2 ? "warn" : "neutral"}
      title={`First seen ${layer === 2 ? "after" : "before"} the tool's first release`}
    >
      Layer {layer}
    </Badge>
  );
}
