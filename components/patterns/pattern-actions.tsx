"use client";

import { type ReactNode, useState } from "react";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { assignPatterns, type Review, reviewPatterns } from "../review/changes.ts";
import { REVIEW_WORDS } from "../review/deeds.ts";
import { type Question, QuestionPrompt } from "../review/prompt.tsx";
import { useChange } from "../review/use-change.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { useHotkeys } from "../ui/use-hotkeys.ts";

const QUESTIONS = [
  { question: "snooze", label: "Snooze", keys: "s" },
  { question: "assign", label: "Assign", keys: "i" },
  { question: "dismiss", label: "Dismiss", keys: "m" },
] as const;

export function PatternActions({ pattern, people }: { pattern: PatternView; people: string[] }): ReactNode {
  const { make } = useChange();
  const [question, ask] = useState<Question | null>(null);
  const review = (next: Review): Promise<boolean> =>
    make(reviewPatterns([pattern], next), REVIEW_WORDS[next.review]);
  useHotkeys(
    "Pattern",
    QUESTIONS.map(({ question, label, keys }) => ({ keys, label, run: () => ask(question) })),
  );
  return (
    <>
      <div className="flex flex-wrap gap-0.5">
        {["new", "snoozed", "dismissed"].includes(pattern.status) && (
          <Button size="sm" variant="ghost" onClick={() => review({ review: "open" })}>
            {pattern.status === "new" ? "Keep open" : "Reopen"}
          </Button>
        )}
        {QUESTIONS.map(({ question, label }) => (
          <Button key={label} size="sm" variant="ghost" onClick={() => ask(question)}>
            {label}
          </Button>
        ))}
      </div>
      <ButtonLink size="sm" href={`/rules/new?pattern=${pattern.id}`}>
        Write a rule
      </ButtonLink>
      {question && (
        <QuestionPrompt
          question={question}
          subject="this pattern"
          people={people}
          onClose={() => ask(null)}
          review={review}
          assign={(name) => make(assignPatterns([pattern], name), `Assigned to ${name ?? "nobody"}`)}
        />
      )}
    </>
  );
}
