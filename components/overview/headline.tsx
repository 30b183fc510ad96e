import { TrendingDown, TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import type { CategoryTotal } from "@/lib/queries/category-totals.ts";
import { DAY_MS } from "@/lib/queries/filter.ts";
import type { MistakeRate } from "@/lib/queries/mistake-rate.ts";
import { Badge } from "../ui/badge.tsx";
import {
  formatCompact,
  formatCount,
  formatDate,
  formatDuration,
  formatPercent,
  plural,
} from "../ui/format.ts";
import { Estimate, Stat, StatRow } from "../ui/stat.tsx";

function Trend({
  trend,
  partial,
}: {
  trend: NonNullable<MistakeRate["trend"]>;
  partial: boolean;
}): ReactNode {
  const [before = 0, after = 0] = [trend.before, trend.after].map(({ mistaken, calls }) => mistaken / calls);
  const title = `Before and since ${formatDate(trend.since * DAY_MS)}, which halves the dated calls`;
  if (formatPercent(before) === formatPercent(after)) return <Badge title={title}>Steady</Badge>;
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1.5">
      <Badge tone={after < before ? "good" : "bad"} title={title}>
        {after < before ? <TrendingDown /> : <TrendingUp />} {formatPercent(before)} → {formatPercent(after)}
      </Badge>
      {partial && <span className="font-normal text-muted text-xs">where dated</span>}
    </span>
  );
}

/** How often agents go wrong, and what that costs. */
export function Headline({ rate, totals }: { rate: MistakeRate; totals: CategoryTotal[] }): ReactNode {
  const sum = (key: "mistakes" | "patterns" | "retries" | "tokens" | "durationMs"): number =>
    totals.reduce((all, total) => all + total[key], 0);
  const estimated = totals.some((total) => total.estimated);
  return (
    <StatRow>
      <Stat
        label="Mistake rate"
        value={formatPercent(rate.mistaken / rate.calls)}
        aside={rate.trend && <Trend trend={rate.trend} partial={rate.undated.calls > rate.calls / 20} />}
        note={`${formatCount(rate.mistaken)} of ${plural(rate.calls, "call")} written wrongly`}
        href="/sessions"
      />
      <Stat
        label="Mistakes"
        value={formatCount(sum("mistakes"))}
        note={`falling into ${plural(sum("patterns"), "pattern")}`}
        href="/catalog?sort=-count"
      />
      <Stat
        label="Retries"
        value={formatCount(sum("retries"))}
        note="extra calls spent recovering"
        href="/catalog?sort=-retries"
      />
      <Stat
        label="Wasted tokens"
        value={<Estimate when={estimated}>{formatCompact(sum("tokens"))}</Estimate>}
        note={estimated ? "partly estimated from text sizes" : "as the logs record them"}
        href="/catalog?sort=-tokens"
      />
      <Stat
        label="Time lost"
        value={<Estimate when={estimated}>{formatDuration(sum("durationMs"))}</Estimate>}
        note={estimated ? "from mistake to fix, partly estimated" : "from mistake to fix"}
        href="/catalog?sort=-time"
      />
    </StatRow>
  );
}
