import { tryMistake } from "../rules/backtest.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { rigFor } from "../rules/judge/rig.ts";
import { casesOf } from "../rules/learn/lessons.ts";
import { costOf } from "../rules/tally.ts";
import { BUNDLE_FORMAT, type Bundle } from "../runtime/bundle.ts";
import { hiddenErrors } from "../runtime/hidden-errors.ts";
import { hintsFor } from "../runtime/hints.ts";
import type { Rule } from "../runtime/rule.ts";
import { isCued } from "../runtime/sources.ts";

export type Fates = Map<MistakeEvidence, "absorbed" | "answered">;

export const bundleOf = (rules: Rule[]): Bundle => ({
  format: BUNDLE_FORMAT,
  catalog: "packs",
  release: 1,
  tools: [],
  rules,
});

/** As a hook would give them: to the whole line, and where that did not fail, only for an error that it hid. */
function isHinted(hints: Bundle, mistake: MistakeEvidence, failed: boolean): boolean {
  const { line, invocation, error, silent, printed = !silent } = mistake;
  const seen = failed ? error : hiddenErrors(line ?? "", error);
  if (!printed || !hints.rules.some((rule) => rule.type === "hint" && isCued(rule, seen))) return false;
  if (line !== null && hintsFor(hints, { line }, seen).length > 0) return true;
  const call =
    "argv" in invocation ? null : { tool: `${invocation.tool}/${invocation.name}`, input: invocation.input };
  return call !== null && hintsFor(hints, call, seen).length > 0;
}

/** The mistakes that the rules would have dealt with. `failed` holds the calls that the log marks so. */
export function fatesOf(rules: Rule[], tools: ToolEvidence[], failed: Set<string>): Fates {
  const fates: Fates = new Map();
  const hints = bundleOf(rules.filter(({ type }) => type === "hint"));
  const others = rules.filter(({ type }) => type !== "hint");
  for (const evidence of tools) {
    for (const mistake of evidence.mistakes) {
      if (isHinted(hints, mistake, failed.has(mistake.call))) fates.set(mistake, "answered");
    }
    const rig = rigFor(others, evidence);
    for (const of of rig.rules.length > 0 ? casesOf(evidence) : []) {
      const { fate } = tryMistake(rig, of, evidence);
      if (fate !== "left") for (const mistake of of.all) fates.set(mistake, fate);
    }
  }
  return fates;
}

export interface Savings {
  matches: number;
  absorbed: number;
  answered: number;
  retriesSaved: number;
  tokensSaved: number;
}

export function savingsOf(fates: Fates): Savings {
  const absorbed = [...fates.keys()].filter((mistake) => fates.get(mistake) === "absorbed");
  return {
    matches: fates.size,
    absorbed: absorbed.length,
    answered: fates.size - absorbed.length,
    retriesSaved: costOf(absorbed, "retries"),
    tokensSaved: costOf(absorbed, "tokens"),
  };
}
