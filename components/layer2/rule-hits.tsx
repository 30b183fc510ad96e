import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { DAY_MS } from "@/lib/queries/filter.ts";
import { proportion } from "@/lib/queries/proportion.ts";
import { type EffectCount, type RuleHits, ruleHits } from "@/lib/queries/rule-hits.ts";
import type { Context } from "@/lib/services/context.ts";
import { Badge } from "../ui/badge.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCount, formatDate, formatPercent, plainText } from "../ui/format.ts";
import { unfiltered } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { QuietTime } from "../ui/time.tsx";

const FEWEST_DAYS = 14;
const MOST_BARS = 60;

function nextAttempts({ worked, failed }: EffectCount): string {
  const { whole, share, low, high } = proportion(worked, worked + failed);
  if (whole === 0) return "No next attempt has been seen.";
  const range = `${formatPercent(share)}; 95% interval ${formatPercent(low)} to ${formatPercent(high)}`;
  return `The agent's next attempt worked ${formatCount(worked)} of ${plural(whole, "time")} (${range}).`;
}

/** The words before and after the count of calls. */
function sentence(count: EffectCount): [string, string] {
  const { effect, worked, failed, suspect } = count;
  const again =
    suspect > 0 ? ` After ${formatCount(suspect)} the agent tried the same thing again anyway.` : "";
  const sentences: Record<typeof effect, [string, string]> = {
    absorbed: ["Absorbed the mistake in", `.${again}`],
    rewritten: [
      "Rewrote",
      ` that may have been valid already, still held a mistake, or had no known result.${again}`,
    ],
    rejected: ["Refused", `. ${nextAttempts(count)}`],
    hinted: ["Added its hint to", `. ${nextAttempts(count)}`],
    retried: ["Tried", ` again, of which ${formatCount(worked)} then worked.`],
    trimmed: ["Trimmed the result of", "."],
    observed: [
      "In observe mode it would have acted on",
      `: ${formatCount(failed)} that failed, and ${formatCount(worked)} that worked without it.`,
    ],
  };
  return sentences[effect];
}

function HitsOverTime({ days }: Pick<RuleHits, "days">): ReactNode {
  const last = Math.max(Math.floor(Date.now() / DAY_MS), days.at(-1)?.day ?? 0);
  const first = Math.min(days[0]?.day ?? last, last - FEWEST_DAYS + 1);
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.ceil((last - first + 1) / width) }, (_, index) => {
    const from = first + index * width;
    const hits = days.reduce(
      (sum, each) => sum + (each.day >= from && each.day < from + width ? each.hits : 0),
      0,
    );
    return { from, hits };
  });
  const most = Math.max(...bars.map(({ hits }) => hits));
  const peak = `Up to ${plural(most, "hit")} ${width === 1 ? "a day" : `in ${width} days`}`;
  return (
    <figure>
      <div
        role="img"
        aria-label={`Hits over time. ${peak}.`}
        className="flex h-16 items-end gap-0.5 border-b"
      >
        {bars.map(({ from, hits }) => (
          <span
            key={from}
            title={`${formatDate(from * DAY_MS)}: ${plural(hits, "hit")}`}
            className="flex-1 rounded-t-xs bg-accent-solid"
            style={{ height: `${(100 * hits) / most}%` }}
          />
        ))}
      </div>
      <figcaption className="mt-1 flex justify-between gap-2 text-muted text-xs">
        <span>{formatDate(first * DAY_MS)}</span>
        <span>{peak}</span>
        <span>{formatDate(last * DAY_MS)}</span>
      </figcaption>
    </figure>
  );
}

export async function RuleHitsPanel({ context, id }: { context: Context; id: string }): Promise<ReactNode> {
  const found = await ruleHits(context, id);
  if (!found) return null;
  const { firstRelease, calls, effects, days, examples } = found;
  return (
    <Panel
      title="Hits"
      description={`What it has done since release ${firstRelease}.`}
      actions={
        calls > 0 && (
          <Link href={unfiltered("/sessions", { rule: id, sort: "-calls" })} className="link text-xs">
            See the <Figure name="calls" value={calls} noun /> in stored sessions
          </Link>
        )
      }
    >
      <div className="flex flex-col gap-3">
        {effects.length === 0 && <p className="text-muted">It has not fired yet.</p>}
        {effects.map((count) => {
          const [before, after] = sentence(count);
          return (
            <p key={count.effect}>
              {before} <Figure name="hits" value={count.hits} noun />
              {after}
            </p>
          );
        })}
        {days.length > 0 && <HitsOverTime days={days} />}
        {examples.map(({ callId, sessionId, text, suspect, time }) => (
          <p key={callId} className="-my-0.5 flex items-center gap-3 text-xs">
            <Link
              href={`/sessions/${sessionId}?call=${callId}`}
              className="min-w-0 flex-1 truncate py-0.5 font-mono hover:underline"
            >
              {plainText(text)}
            </Link>
            {suspect && <Badge tone="warn">Tried again</Badge>}
            <QuietTime value={time} />
          </p>
        ))}
      </div>
    </Panel>
  );
}
