import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { CategoryChip, LayerChip, StatusBadge } from "../ui/badge.tsx";
import { formatDate } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";

export function PatternChips({ pattern }: { pattern: PatternView }): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <CategoryChip category={pattern.category} />
      {pattern.layer === 2 && <LayerChip layer={2} />}
      <StatusBadge status={pattern.status} />
    </span>
  );
}

/** Why a pattern has been put aside, if it has. */
export function ReviewNotice({ pattern }: { pattern: PatternView }): ReactNode {
  const { status, dismissReason, snoozedUntil, snoozedToCount, total } = pattern;
  if (status === "dismissed" && dismissReason) return <Notice>Dismissed: {dismissReason}</Notice>;
  if (status !== "snoozed") return null;
  if (snoozedUntil) return <Notice>Snoozed until {formatDate(snoozedUntil)}.</Notice>;
  return (
    snoozedToCount !== null && (
      <Notice>Snoozed until it happens {plural(snoozedToCount - total, "more time")}.</Notice>
    )
  );
}
