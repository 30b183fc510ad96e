import type { ReactNode } from "react";
import type { CatalogRow } from "@/lib/queries/catalog-list.ts";
import { Explanation } from "../catalog/explanation.tsx";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { CategoryChip, StatusBadge } from "../ui/badge.tsx";
import { Figure } from "../ui/figure.tsx";
import { Link } from "../ui/link.tsx";
import { Example } from "./example.tsx";

/** The top of the catalog, each pattern in a sentence and an example. */
export function Costliest({ patterns }: { patterns: CatalogRow[] }): ReactNode {
  return (
    <section aria-label="Costliest mistakes">
      <div className="mt-1 mb-2 flex items-baseline justify-between">
        <h2 className="font-semibold">Costliest mistakes</h2>
        <Link href="/catalog" className="link text-xs">
          See the whole catalog
        </Link>
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        {patterns.map((pattern) => (
          <Link
            key={pattern.id}
            href={`/patterns/${pattern.id}`}
            className="flex min-w-0 flex-col gap-3 rounded-lg border bg-panel p-4 hover:border-line-strong"
          >
            <span className="flex h-5 items-center justify-between">
              <CategoryChip category={pattern.category} />
              {pattern.status !== "new" && <StatusBadge status={pattern.status} />}
            </span>
            <span className="leading-6">
              {/* Only the title names the cause of these kinds. */}
              {["escaping", "wrong_type", "other"].includes(pattern.kind) ? (
                <WrongRight pattern={pattern} />
              ) : (
                <Explanation pattern={pattern} />
              )}
            </span>
            {pattern.wrong && (
              <span className="flex flex-col divide-y rounded-md border bg-canvas">
                <Example text={pattern.wrong} other={pattern.fix} word={pattern.token} />
                {pattern.fix && (
                  <Example text={pattern.fix} other={pattern.wrong} word={pattern.replacement} worked />
                )}
              </span>
            )}
            <span className="mt-auto text-muted text-xs">
              <span className="font-medium text-ink">
                <Figure name="wasted" value={pattern.wasted} noun />
              </span>{" "}
              and <Figure name="tokens" value={pattern.tokens} estimated={pattern.estimated} noun /> ·{" "}
              <Figure name="mistakes" value={pattern.count} noun /> in{" "}
              <Figure name="sessions" value={pattern.sessions} noun />
            </span>
          </Link>
        ))}
      </div>
    </section>
  );
}
