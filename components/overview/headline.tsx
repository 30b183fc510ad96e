import { TrendingDown, TrendingUp } from "lucide-react";
import type { ReactNode } from "react";
import type { CategoryTotal } from "@/lib/queries/category-totals.ts";
import { DAY_MS } from "@/lib/queries/filter.ts";
import type { MistakeRate } from "@/lib/queries/mistake-rate.ts";
import { Badge } from "../ui/badge.tsx";
import { Figure, FigureStat } from "../ui/figure.tsx";
import { formatDate, formatPercent } from "../ui/format.ts";
import { Stat, StatRow } from "../ui/stat.tsx";

const TRENDS = {
  fell: { tone: "good", Icon: TrendingDown, words: "it fell by more than chance explains" },
  rose: { tone: "bad", Icon: TrendingUp, words: "it rose by more than chance explains" },
  unclear: { tone: "neutral", Icon: null, words: "no clear change" },
} as const;

function Trend({
  trend,
  partial,
}: {
  trend: NonNullable<MistakeRate["trend"]>;
  partial: boolean;
}): ReactNode {
  const [before = 0, after = 0] = [trend.before, trend.after].map(({ mistaken, calls }) => mistaken / calls);
  const title = `Before and since ${formatDate(trend.since * DAY_MS)}, which halves the dated calls`;
  const { tone, Icon, words } =
    TRENDS[trend.change === "fell" || trend.change === "rose" ? trend.change : "unclear"];
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1.5">
      <Badge tone={tone} title={`${title}: ${words}`}>
        {Icon && <Icon />} {formatPercent(before)} → {formatPercent(after)}
      </Badge>
      {partial && <span className="font-normal text-muted text-xs">where dated</span>}
    </span>
  );
}

/** How often agents go wrong, and what that costs. */
export function Headline({ rate, totals }: { rate: MistakeRate; totals: CategoryTotal[] }): ReactNode {
  const sum = (key: "mistakes" | "patterns" | "retries" | "wasted" | "tokens" | "durationMs"): number =>
    totals.reduce((all, total) => all + total[key], 0);
  const estimated = totals.some((total) => total.estimated);
  return (
    <StatRow>
      <Stat
        label="Mistake rate"
        value={formatPercent(rate.mistaken / rate.calls)}
        aside={rate.trend && <Trend trend={rate.trend} partial={rate.undated.calls > rate.calls / 20} />}
        note={
          <>
            <Figure name="mistaken" value={rate.mistaken} /> of{" "}
            <Figure name="calls" value={rate.calls} noun /> written wrongly
          </>
        }
        href="/sessions?sort=-mistaken"
      />
      <FigureStat
        name="mistakes"
        value={sum("mistakes")}
        aside={<Figure name="patterns" value={sum("patterns")} noun />}
        href="/catalog?sort=-count"
      />
      <FigureStat name="retries" value={sum("retries")} href="/catalog?sort=-retries" />
      <FigureStat name="wasted" value={sum("wasted")} href="/catalog?sort=-wasted" />
      <FigureStat name="tokens" value={sum("tokens")} estimated={estimated} href="/catalog?sort=-tokens" />
      <FigureStat
        name="durationMs"
        value={sum("durationMs")}
        estimated={estimated}
        href="/catalog?sort=-time"
      />
    </StatRow>
  );
}
