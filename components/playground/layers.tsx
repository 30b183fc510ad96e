import clsx from "clsx";
import { Ban, Check, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { LAYERS, type Layer, type Outcome, type Step } from "@/lib/runtime/decision.ts";
import { Badge, TONES } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { capitalize } from "../ui/words.ts";

const WORDS: Record<Layer, { job: string; idle: string }> = {
  parse: { job: "Names and shapes", idle: "No name or shape to mend." },
  normalize: { job: "Values and types", idle: "No value to mend." },
  validate: { job: "Rejections and the contract", idle: "Nothing to refuse." },
  serialize: { job: "The call, built from values", idle: "The call goes on as written." },
  execute: {
    job: "Run, retry and hint",
    idle: "The call would run. Give a failure's output to see what follows it.",
  },
};

interface LayersProps {
  steps: Step[];
  outcome: Outcome;
  /** A failure's output was given. */
  failing: boolean;
}

export function Layers({ steps, outcome, failing }: LayersProps): ReactNode {
  const refusing = steps.findLast(({ observed }) => !observed)?.layer ?? "validate";
  const stop = outcome === "reject" ? LAYERS.indexOf(refusing) : LAYERS.length;
  return (
    <ol aria-label="Layers">
      {LAYERS.map((layer, at) => {
        const own = steps.filter((step) => step.layer === layer);
        const acted = own.some(({ observed }) => !observed);
        const skipped = at > stop && own.length === 0;
        const idle =
          layer === "execute" && failing ? "No hint or retry answers that output." : WORDS[layer].idle;
        return (
          <li key={layer} aria-label={capitalize(layer)} className="group flex gap-3">
            <div className="flex flex-col items-center">
              <span
                className={clsx(
                  "grid size-6 place-items-center rounded-full [&_svg]:size-3",
                  skipped
                    ? "border border-line-strong border-dashed"
                    : TONES[at === stop ? "bad" : acted ? "accent" : "neutral"],
                )}
              >
                {at === stop ? <Ban /> : acted ? <Pencil /> : !skipped && <Check />}
              </span>
              <span className="w-px flex-1 bg-line group-last:hidden" />
            </div>
            <div className="min-w-0 flex-1 pb-4 group-last:pb-0">
              <p className="flex flex-wrap items-baseline gap-x-2 leading-6">
                <span className="font-medium">{capitalize(layer)}</span>
                <span className="text-muted text-xs">{WORDS[layer].job}</span>
              </p>
              {own.length === 0 && <p className="text-muted text-xs">{skipped ? "Not reached." : idle}</p>}
              {[...own.entries()].map(([place, { rule, note, observed }]) => (
                <p key={place} className="mt-1 flex items-start gap-2 rounded-md bg-raised px-2.5 py-1.5">
                  {observed && <Badge tone="warn">Observed only</Badge>}
                  <span className="wrap-anywhere min-w-0 flex-1 font-mono text-xs leading-5">
                    {plainText(note)}
                  </span>
                  {rule && (
                    <Link href={`/rules/${rule}`} className="link text-xs leading-5">
                      Rule
                    </Link>
                  )}
                </p>
              ))}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
