import type { ReactNode } from "react";
import type { Example } from "@/lib/queries/pattern-examples.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { plainText } from "../ui/format.ts";

/** The wrong call above its fix, and between them the tool's error or Sancho's own finding. */
export function ExampleView({
  example: { wrong, right, token, error, printed, silent },
}: {
  example: Example;
}): ReactNode {
  const text = plainText(error).trim();
  const long = text.length > 200 || text.split("\n").length > 4;
  return (
    <WordDiff wrong={wrong} right={right} token={token}>
      <div className="flex min-w-0 gap-3 bg-canvas pl-3 last:rounded-b-md">
        <span
          title={printed ? "As the tool printed it" : "These words are Sancho's, not the tool's"}
          className="w-11 shrink-0 py-2 font-medium text-muted text-xs leading-5"
        >
          {printed ? "Error" : "Sancho"}
        </span>
        <pre
          tabIndex={long ? 0 : undefined}
          className={`wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-2 pr-3 font-mono text-muted text-xs leading-5 -outline-offset-2 ${long ? "max-h-29 overflow-y-auto" : ""}`}
        >
          {silent
            ? `The tool reported nothing, but its contract shows a mistake: ${text}`
            : text || "The log holds no output."}
        </pre>
      </div>
      {right === null && (
        <p className="flex gap-3 px-3 py-2 text-muted text-xs leading-5">
          <span className="w-11 shrink-0 font-medium">Right</span> No later call fixed it.
        </p>
      )}
    </WordDiff>
  );
}
