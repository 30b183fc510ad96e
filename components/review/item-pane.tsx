"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import { Explanation } from "../catalog/explanation.tsx";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { AftermathView } from "../layer2/aftermath.tsx";
import { ExampleView } from "../patterns/example.tsx";
import { PatternChips, ReviewNotice } from "../patterns/standing.tsx";
import { NoRule, RuleCard } from "../rules/rule-card.tsx";
import { Checkbox } from "../ui/field.tsx";
import { formatCompact } from "../ui/format.ts";
import { Kbd } from "../ui/kbd.tsx";
import { Link } from "../ui/link.tsx";
import { Estimate } from "../ui/stat.tsx";
import type { ReviewState } from "./controller.ts";
import { pickedOf, proposedOf } from "./deeds.ts";

function PatternSection({ item: { pattern, example } }: { item: ReviewItem }): ReactNode {
  if (!pattern) return null;
  return (
    <div className="flex flex-col gap-3">
      <div>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h2 className="wrap-anywhere min-w-0 flex-1 basis-64 font-semibold text-base">
            <Link href={`/patterns/${pattern.id}`} className="hover:underline">
              <WrongRight pattern={pattern} />
            </Link>
          </h2>
          <PatternChips pattern={pattern} />
        </div>
        <p className="mt-1.5 text-muted leading-6">
          <Explanation pattern={pattern} />
        </p>
        <p className="mt-0.5 text-muted text-xs leading-6">
          <Link href={`/patterns/${pattern.id}`} className="link">
            {plural(pattern.count, "mistake")} in {plural(pattern.sessions, "session")}
          </Link>{" "}
          cost {plural(pattern.retries, "retry", "retries")} and{" "}
          <Estimate when={pattern.estimated}>{formatCompact(pattern.tokens)}</Estimate> tokens.
        </p>
      </div>
      <ReviewNotice pattern={pattern} />
      {example && <ExampleView example={example} />}
    </div>
  );
}

interface ItemPaneProps {
  item: ReviewItem;
  picks: ReviewState["picks"];
  onPick?: (place: number) => void;
}

export function ItemPane({ item, picks, onPick }: ItemPaneProps): ReactNode {
  const proposed = proposedOf(item);
  const picked = pickedOf(item, picks);
  const approved = item.rules.filter((rule) => rule.status === "approved" && !proposed.includes(rule));
  return (
    <div className="relative min-h-0 flex-1 lg:overflow-y-auto">
      <div className="flex max-w-4xl flex-col gap-4 px-4 pt-4 pb-40 lg:px-6">
        <PatternSection item={item} />
        {item.pattern && (
          <AftermathView pattern={item.pattern} aftermath={item.aftermath ?? null} editable={!!onPick} />
        )}
        {[...proposed, ...approved].map((rule, place) => (
          <RuleCard
            key={rule.id}
            rule={rule}
            control={
              onPick &&
              proposed.length > 1 &&
              proposed.includes(rule) && (
                <Checkbox
                  aria-label={`Approve rule ${place + 1}`}
                  label={place < 5 && <Kbd keys={String(place + 1)} hint />}
                  className="text-muted"
                  checked={picked.includes(rule)}
                  onChange={() => onPick(place)}
                />
              )
            }
          />
        ))}
        {proposed.length + approved.length === 0 && <NoRule />}
      </div>
    </div>
  );
}
