"use client";

import type { ReactNode } from "react";
import { CATEGORIES } from "@/lib/diagnose/mistake.ts";
import { CATEGORY_LABELS } from "@/lib/queries/labels.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { categorisePatterns } from "../review/changes.ts";
import { useChange } from "../review/use-change.ts";
import { CategoryChip, LayerChip } from "../ui/badge.tsx";
import { Choose } from "../ui/choose.tsx";
import { optionsOf } from "../ui/field.tsx";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { CATEGORY_WORDS, KIND_LABELS } from "../ui/words.ts";

function CategorySelect({ pattern }: { pattern: PatternView }): ReactNode {
  const { category, categoryOverride } = pattern;
  const { make } = useChange();
  const choose = (value: string): Promise<boolean> =>
    make(
      categorisePatterns([pattern], CATEGORIES.find((each) => each === value) ?? null),
      "Changed the category",
    );
  return (
    <Choose aria-label="Category" value={categoryOverride ?? ""} onChoose={choose}>
      <option value="">
        {categoryOverride ? "As diagnosed" : `${CATEGORY_WORDS[category].label} (as diagnosed)`}
      </option>
      {optionsOf(CATEGORY_LABELS)}
    </Choose>
  );
}

export function PatternDetails({
  pattern,
  editable,
}: {
  pattern: PatternView;
  editable: boolean;
}): ReactNode {
  const facts: Record<string, ReactNode> = {
    Tool: (
      <Link href={`/tools/${pattern.toolId}`} className="link font-mono text-xs">
        {pattern.tool}
      </Link>
    ),
    Kind: KIND_LABELS[pattern.kind],
    Category: editable ? <CategorySelect pattern={pattern} /> : <CategoryChip category={pattern.category} />,
    Layer: <LayerChip layer={pattern.layer} />,
    Assignee: pattern.assignee ?? <span className="text-muted">Nobody</span>,
    "First seen": <Time value={pattern.firstSeen} />,
    "Last seen": <Time value={pattern.lastSeen} />,
  };
  return (
    <Panel title="Details">
      <dl className="-my-1 grid auto-rows-[minmax(2rem,auto)] grid-cols-[5.5rem_minmax(0,1fr)] items-center">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted text-xs">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
