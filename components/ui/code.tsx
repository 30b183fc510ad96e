import clsx from "clsx";
import type { ReactNode } from "react";
import { CopyButton } from "./copy-button.tsx";
import { plainText } from "./format.ts";

const TONES = { neutral: "bg-raised", good: "bg-good-soft text-good", bad: "bg-bad-soft text-bad" };

interface CodeProps {
  children: string;
  tone?: keyof typeof TONES;
  className?: string;
}

/** A flag, value or short command within a line. */
export function Code({ children, tone = "neutral", className }: CodeProps): ReactNode {
  return (
    <code
      className={clsx(
        "wrap-anywhere rounded box-decoration-clone px-1 py-px font-mono text-[0.925em]",
        // Short enough to keep whole: a line would break after the dashes of a flag.
        children.length <= 28 && "whitespace-nowrap",
        TONES[tone],
        className,
      )}
    >
      {plainText(children)}
    </code>
  );
}

/** Log text or lines to paste. Long lines wrap, and a long text scrolls. */
export function CodeBlock({
  children,
  copy = true,
}: Pick<CodeProps, "children"> & { copy?: boolean }): ReactNode {
  const text = plainText(children);
  return (
    <div className={clsx("flex min-w-0 items-start rounded-md", TONES.neutral)}>
      <pre
        tabIndex={text.length > 300 || text.split("\n").length > 12 ? 0 : undefined}
        className="wrap-anywhere max-h-80 min-w-0 flex-1 overflow-y-auto whitespace-pre-wrap px-3 py-2 font-mono text-xs leading-5"
      >
        {text}
      </pre>
      {copy && (
        <span className="p-1">
          <CopyButton text={text} />
        </span>
      )}
    </div>
  );
}

/** A sentence whose names stand in Markdown's code spans. */
export function Sentence({ text }: { text: string }): ReactNode {
  return [...text.split(/(`+) ?(.+?) ?\1(?!`)/).entries()].map(([at, part]) =>
    at % 3 === 0 ? plainText(part) : at % 3 === 2 && <Code key={at}>{part}</Code>,
  );
}

/** A browser would otherwise break a line after the dashes of a flag. */
export function keepFlagsWhole(text: string): ReactNode {
  return [...text.split(/(?<=^|\s)(--?\w[\w-]{0,30})/).entries()].map(([at, part]) =>
    at % 2 === 0 ? (
      part
    ) : (
      <span key={at} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
}
