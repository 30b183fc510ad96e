import type { ReactNode } from "react";
import { CATEGORIES } from "@/lib/diagnose/mistake.ts";
import { plural } from "@/lib/plural.ts";
import { choice, DAY_MS, periodOf, type SearchParams } from "@/lib/queries/filter.ts";
import type { OverTime, SessionStep, TimeStep } from "@/lib/queries/mistakes-over-time.ts";
import { type Step, StepChart } from "../charts/step-chart.tsx";
import { CategoryChip } from "../ui/badge.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCount, formatDate, formatDays } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Segments } from "../ui/segments.tsx";
import { CATEGORY_WORDS, categoryColor } from "../ui/words.ts";

const AMOUNTS = { mistakes: "Mistakes", retries: "Retries", tokens: "Tokens" };
type Measure = keyof typeof AMOUNTS | "rate";

const BY_CATEGORY = CATEGORIES.map((key) => ({
  key,
  label: CATEGORY_WORDS[key].label,
  color: categoryColor(key),
}));
const RATE = [{ key: "rate", label: "Mistake rate", color: "var(--color-accent-solid)" }];

function amountsOf({ amounts }: TimeStep | SessionStep, measure: Measure): Step["values"] {
  return measure === "rate" ? {} : Object.fromEntries(amounts.map((each) => [each.category, each[measure]]));
}

function timeStep(step: TimeStep, measure: Measure, years: boolean): Step {
  const { from, to, calls, mistaken, releases } = step;
  return {
    tick: formatDate(from * DAY_MS, { year: years }),
    title: formatDays(from, to),
    note: calls > 0 ? `${formatCount(mistaken)} of ${plural(calls, "call")} went wrong` : "No calls",
    href: `/${measure === "rate" ? "sessions" : "catalog"}?period=${periodOf(from, to)}`,
    mark:
      releases.length > 0 ? `Release ${[...new Set([releases[0], releases.at(-1)])].join("–")}` : undefined,
    values: { ...amountsOf(step, measure), rate: calls > 0 ? mistaken / calls : 0 },
  };
}

function stepsOf(data: OverTime, measure: Measure): Step[] {
  if (data.by === "time")
    return data.steps.map((step) => timeStep(step, measure, data.days * data.steps.length > 300));
  return data.steps.map((step, index) => ({
    tick: String(index + 1),
    title: step.name,
    href: `/sessions/${step.id}?tab=mistakes`,
    values: amountsOf(step, measure),
  }));
}

function describe(data: OverTime, undated: number): ReactNode {
  if (data.by === "session")
    return "These logs are undated or span one day, so each bar is a session, the latest last.";
  const bar = data.days === 1 ? "day" : data.days === 7 ? "week" : `${data.days / 7} weeks`;
  return (
    <>
      One bar for each {bar}, in UTC.{" "}
      {undated > 0 && (
        <>
          Not shown:{" "}
          <Link href="/sessions?period=undated" className="link">
            <Figure name="calls" value={undated} noun /> with no date
          </Link>
          .
        </>
      )}
    </>
  );
}

export function OverTimePanel({
  data,
  undated,
  params,
}: {
  data: OverTime;
  undated: number;
  params: SearchParams;
}): ReactNode {
  const options = data.by === "time" ? { ...AMOUNTS, rate: "Rate" } : AMOUNTS;
  const measure = choice(params, "measure", Object.keys(options) as Measure[]) ?? "mistakes";
  const title = data.by === "time" ? "Mistakes over time" : "Mistakes by session";
  return (
    <Panel
      title={title}
      description={describe(data, undated)}
      actions={<Segments label="Measure" param="measure" value={measure} options={options} />}
    >
      <StepChart
        label={title}
        steps={stepsOf(data, measure)}
        series={measure === "rate" ? RATE : BY_CATEGORY}
        percent={measure === "rate"}
      />
      <div className="mt-2 flex min-h-4 flex-wrap gap-x-4 gap-y-1 sm:pl-10">
        {measure !== "rate" &&
          CATEGORIES.map((category) => <CategoryChip key={category} category={category} />)}
      </div>
    </Panel>
  );
}
