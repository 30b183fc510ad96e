import clsx from "clsx";
import type { ReactNode } from "react";
import { keepFlagsWhole } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { diffWords, markToken, type Piece } from "./diff-words.ts";

const LONG = 240;

function Line({ label, pieces, added }: { label: string; pieces: Piece[]; added?: boolean }): ReactNode {
  const Mark = added ? "ins" : "del";
  const text = pieces.map((piece) => piece.text).join("");
  const long = text.length > LONG || text.split("\n").length > 6;
  return (
    <div className="flex min-w-0 gap-3 pl-3">
      <span
        className={clsx("w-11 shrink-0 py-2 font-medium text-xs leading-5", added ? "text-good" : "text-bad")}
      >
        {label}
      </span>
      <pre
        tabIndex={long ? 0 : undefined}
        className={clsx(
          "wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-2 pr-3 font-mono text-xs leading-5 -outline-offset-2",
          long && "max-h-44 overflow-y-auto",
        )}
      >
        {pieces.map(({ text, changed, at }) =>
          changed ? (
            <Mark
              key={at}
              className={clsx(
                "rounded-sm box-decoration-clone px-0.5 py-px font-semibold no-underline",
                added ? "bg-good-soft text-good" : "bg-bad-soft text-bad",
              )}
            >
              {keepFlagsWhole(text)}
            </Mark>
          ) : (
            <span key={at}>{keepFlagsWhole(text)}</span>
          ),
        )}
      </pre>
    </div>
  );
}

interface WordDiffProps {
  wrong: string;
  right: string | null;
  /** Marked in `wrong` where there is no `right`. */
  token?: string | null;
  labels?: [string, string];
  /** Rows between the two. */
  children?: ReactNode;
}

/** Two calls, one above the other, with the words that differ marked. */
export function WordDiff({
  wrong,
  right,
  token = null,
  labels = ["Wrong", "Right"],
  children,
}: WordDiffProps): ReactNode {
  const diff = right === null ? null : diffWords(plainText(wrong), plainText(right));
  return (
    <div className="min-w-0 divide-y rounded-md border bg-panel">
      <Line label={labels[0]} pieces={diff?.before ?? markToken(plainText(wrong), token)} />
      {children}
      {diff && <Line label={labels[1]} pieces={diff.after} added />}
    </div>
  );
}
