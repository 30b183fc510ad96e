import { plural } from "../../plural.ts";
import type { Rule, TrimRule } from "../../runtime/rule.ts";
import { backtest } from "../backtest.ts";
import type { Assessment, Proposal, ToolEvidence } from "../evidence.ts";
import { trimmingOf, trimRules } from "./trimming.ts";

/** A `trim` rule answers no mistake, so it is weighed on the stored results. */
export function trimAssessment(rule: TrimRule, evidence: ToolEvidence): Assessment {
  const trimming = trimmingOf(rule, evidence);
  const used = trimming?.used ?? [];
  const unmatched = rule.paths.filter(
    (path) => trimmingOf({ ...rule, paths: [path] }, evidence)?.saved === 0,
  );
  return {
    backtest: backtest([], { ...evidence, mistakes: [], working: [] }),
    recommended: false,
    grounds:
      trimming && trimming.saved > 0 && used.length === 0
        ? [
            `No later call in a session gave a value of these fields, in ${plural(trimming.results, "large result")}.`,
          ]
        : [],
    risks: [
      "It loses information. The logs show which values callers passed on, and not which they read.",
      ...(unmatched.length > 0 ? [`No large field of a stored result is at ${unmatched.join(", ")}.`] : []),
      ...(used.length > 0 ? [`Later calls gave values of ${used.join(", ")}.`] : []),
    ],
    discards: rule.paths.map((path) => `${path}, from the result`),
    ...(trimming && { trimming }),
  };
}

/** They answer no pattern, so they stay out of Triage. */
export function trimProposals(evidence: ToolEvidence, approved: Rule[]): Proposal[] {
  const trims = approved.filter((rule) => rule.type === "trim");
  return trimRules(evidence, trims).map((rule) => ({
    key: `trim ${rule.command}`,
    rule,
    patterns: [],
    credits: [],
    assessment: trimAssessment(rule, evidence),
  }));
}
