import type { ReactNode } from "react";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { Link } from "../ui/link.tsx";

/** For a flush Panel. */
export function PatternList({
  patterns,
  aside,
}: {
  patterns: PatternView[];
  aside(pattern: PatternView): ReactNode;
}): ReactNode {
  return (
    <ul className="divide-y">
      {patterns.map((pattern) => (
        <li key={pattern.id} className="flex min-h-10 items-center gap-3 px-4 py-1.5">
          <Link
            href={`/patterns/${pattern.id}`}
            className="wrap-anywhere min-w-0 flex-1 leading-6 hover:underline [&_code]:inline-block [&_code]:leading-4"
          >
            <WrongRight pattern={pattern} />
          </Link>
          {aside(pattern)}
        </li>
      ))}
    </ul>
  );
}
