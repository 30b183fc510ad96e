import clsx from "clsx";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { keepFlagsWhole } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";

const LENGTH = 84;
const LEAD = 30;

function firstDifference(text: string, other: string | null): number {
  let at = 0;
  while (other && at < text.length && text[at] === other[at]) at++;
  return at;
}

/** The part of a long call that holds `word`, or else where it parts from the `other`. */
function excerpt(text: string, word: string | null, other: string | null): string {
  if (text.length <= LENGTH) return text;
  // As a whole key or word if it is one, so that `city` is not found in `cityA`.
  const forms = word ? [`"${word}"`, ` ${word} `, word] : [];
  const at =
    forms.map((form) => text.indexOf(form)).find((found) => found >= 0) ?? firstDifference(text, other);
  const from = Math.max(0, Math.min(at - LEAD, text.length - LENGTH));
  return `${from > 0 ? "…" : ""}${text.slice(from, from + LENGTH)}${from + LENGTH < text.length ? "…" : ""}`;
}

/** A wrong call or its fix, cut down to the word that matters. */
export function Example({
  text,
  other,
  word,
  worked,
}: {
  text: string;
  /** The fix of a wrong call, or the wrong call of a fix. */
  other: string | null;
  word: string | null;
  worked?: boolean;
}): ReactNode {
  const Icon = worked ? Check : X;
  const shown = excerpt(plainText(text), word, other && plainText(other));
  return (
    <span className="flex gap-2 px-2.5 py-1.5">
      <Icon className={clsx("mt-0.75 size-3.5", worked ? "text-good" : "text-bad")} />
      <span className="sr-only">{worked ? "The fix:" : "The mistake:"}</span>
      <code className="wrap-anywhere min-w-0 font-mono text-xs leading-5">{keepFlagsWhole(shown)}</code>
    </span>
  );
}
