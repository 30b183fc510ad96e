import type { Knowledge } from "../../diagnose/session.ts";
import { digest } from "../../digest.ts";
import { groupBy } from "../../memo.ts";
import { mistakeOutline } from "../../rules/outline.ts";
import type { FoundMistake } from "./findings.ts";

/** A call's mistakes are judged together, so each outline speaks of them all, and the same calls stand for each. */
export function outlineMistakes(mistakes: FoundMistake[], knowledge: Knowledge): void {
  const byCall = groupBy(mistakes, ({ call }) => call.key);
  const fixes = new Set(mistakes.map(({ detail }) => detail.fix?.call));
  for (const [key, own] of byCall) {
    // A fix that is itself mistaken is followed to its own fix, so such calls stand for no others.
    const chained = fixes.has(key) || own.some(({ detail }) => byCall.has(detail.fix?.call ?? ""));
    const outlines = own.map(({ detail, causedBy }) =>
      mistakeOutline({ ...detail, causedBy }, knowledge.contractOf(detail.invocation.tool)),
    );
    const text = chained ? key : outlines.join("\n");
    for (const mistake of own) mistake.outline = digest(`${mistake.ordinal} ${text}`);
  }
}
