"use client";

import type { ReactNode } from "react";
import { Bar, BarChart, LabelList, XAxis, YAxis } from "recharts";
import type { CategoryTotal } from "@/lib/queries/category-totals.ts";
import { Figure } from "../ui/figure.tsx";
import { formatCompact } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { CATEGORY_WORDS, categoryColor } from "../ui/words.ts";

const ROW_HEIGHT = 48;
const COLUMNS = "grid grid-cols-[minmax(0,3fr)_minmax(0,2fr)_minmax(0,2fr)] gap-x-3 px-2";
const MEASURES = ["mistakes", "retries"] as const;

/** Categories by occurrences and by retries, side by side. The bars are drawn over rows that are links. */
export function CategoryChart({ totals }: { totals: CategoryTotal[] }): ReactNode {
  const data = totals.map((total) => ({ ...total, fill: categoryColor(total.category) }));
  return (
    <div className="-mx-2">
      <div aria-hidden className={`${COLUMNS} pb-1 text-muted text-xs`}>
        <span className="col-start-2">Mistakes</span>
        <span>Retries</span>
      </div>
      <div className="relative">
        {totals.map(({ category, mistakes, retries }) => (
          <Link
            key={category}
            href={`/catalog?category=${category}`}
            style={{ height: ROW_HEIGHT }}
            className={`${COLUMNS} content-center rounded-md hover:bg-raised`}
          >
            <span className="truncate font-medium">{CATEGORY_WORDS[category].label}</span>
            <span
              className="col-start-1 truncate text-muted text-xs"
              title={CATEGORY_WORDS[category].meaning}
            >
              {CATEGORY_WORDS[category].meaning}
            </span>
            <span className="sr-only">
              <Figure name="mistakes" value={mistakes} noun />, <Figure name="retries" value={retries} noun />
            </span>
          </Link>
        ))}
        <div inert className={`${COLUMNS} pointer-events-none absolute inset-0`}>
          <span />
          {MEASURES.map((measure) => (
            <BarChart
              key={measure}
              responsive
              width="100%"
              height={ROW_HEIGHT * totals.length}
              data={data}
              layout="vertical"
              margin={{ top: 0, bottom: 0, left: 0, right: 36 }}
              accessibilityLayer={false}
            >
              <XAxis type="number" hide domain={[0, (most: number) => Math.max(1, most)]} />
              <YAxis type="category" dataKey="category" hide />
              <Bar dataKey={measure} barSize={14} radius={2} minPointSize={1} isAnimationActive={false}>
                <LabelList
                  dataKey={measure}
                  position="right"
                  fill="var(--color-ink)"
                  fontSize={12}
                  formatter={(value) => formatCompact(Number(value))}
                />
              </Bar>
            </BarChart>
          ))}
        </div>
      </div>
    </div>
  );
}
