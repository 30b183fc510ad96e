import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Trimming } from "@/lib/rules/evidence.ts";
import { CodeBlock } from "../ui/code.tsx";
import { formatCount, formatPercent } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";

/** What a `trim` rule would have done to the stored results. */
export function TrimmingView({ trimming }: { trimming: Trimming | undefined }): ReactNode {
  if (!trimming)
    return <Notice>No large JSON result of this command is stored, so its saving is unknown.</Notice>;
  const { saved, tokens, results, example } = trimming;
  return (
    <section aria-label="Saving" className="flex flex-col gap-2">
      <p>
        Would have saved about <strong>{formatCount(saved)}</strong> of {plural(tokens, "token")} (
        {formatPercent(saved / tokens)}) in {plural(results, "large result")}, less the note that each one
        gains.
      </p>
      {example && (
        <div className="grid gap-2 @xl:grid-cols-2">
          {Object.entries({
            "Before, with one item of each list and texts cut": example.before,
            After: example.after,
          }).map(([label, text]) => (
            <figure key={label} className="min-w-0">
              <figcaption className="mb-1 text-muted text-xs">{label}</figcaption>
              <CodeBlock copy={false}>{text}</CodeBlock>
            </figure>
          ))}
        </div>
      )}
    </section>
  );
}
