import type { ReactNode } from "react";
import type { CategoryTotal } from "@/lib/queries/category-totals.ts";
import { Figure } from "../ui/figure.tsx";
import { Link } from "../ui/link.tsx";
import { CATEGORY_WORDS, categoryColor } from "../ui/words.ts";

const COLUMNS = "grid grid-cols-[minmax(0,3fr)_minmax(0,2fr)_minmax(0,2fr)] items-center gap-x-3 px-2";
const MEASURES = ["mistakes", "retries"] as const;

/** Categories by occurrences and by retries, side by side. */
export function CategoryChart({ totals }: { totals: CategoryTotal[] }): ReactNode {
  const share = (total: CategoryTotal, measure: (typeof MEASURES)[number]): number =>
    total[measure] / Math.max(1, ...totals.map((each) => each[measure]));
  return (
    <div className="-mx-2">
      <div aria-hidden className={`${COLUMNS} pb-1 text-muted text-xs`}>
        <span className="col-start-2">Mistakes</span>
        <span>Retries</span>
      </div>
      {totals.map((total) => {
        const { label, meaning } = CATEGORY_WORDS[total.category];
        return (
          <Link
            key={total.category}
            href={`/catalog?category=${total.category}`}
            className={`${COLUMNS} min-h-12 rounded-md py-1 hover:bg-raised`}
          >
            <span className="grid">
              <span className="font-medium">{label}</span>
              <span className="text-muted text-xs">{meaning}</span>
            </span>
            {MEASURES.map((measure) => (
              <span key={measure} className="flex items-center gap-1.5 text-xs tabular-nums">
                <span
                  className="h-3.5 min-w-px rounded-xs"
                  style={{
                    background: categoryColor(total.category),
                    width: `calc((100% - 3rem) * ${share(total, measure)})`,
                  }}
                />
                <Figure name={measure} value={total[measure]} />
                <span className="sr-only">{measure}</span>
              </span>
            ))}
          </Link>
        );
      })}
    </div>
  );
}
