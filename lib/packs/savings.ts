import { tryMistake } from "../rules/backtest.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { rigFor } from "../rules/judge/rig.ts";
import { casesOf } from "../rules/learn/lessons.ts";
import { type Rule, WHOLE_SHELL } from "../runtime/rule.ts";

export interface Savings {
  matches: number;
  absorbed: number;
  answered: number;
  retriesSaved: number;
  tokensSaved: number;
}

/** What a pack's rules would have done. Only a call in `failed` gets a hint: a pipe often hides the failure. */
export function savingsOf(rules: Rule[], tools: ToolEvidence[], failed: Set<string>): Savings {
  const absorbed: MistakeEvidence[] = [];
  let answered = 0;
  const cues = rules.flatMap((rule) =>
    rule.type === "hint" && rule.tool === WHOLE_SHELL ? rule.contains : [],
  );
  for (const evidence of tools) {
    const rig = rigFor(rules, evidence);
    const fates = new Map<MistakeEvidence, string>();
    for (const of of rig.rules.length > 0 ? casesOf(evidence) : []) {
      const { fate } = tryMistake(rig, of, evidence);
      for (const mistake of of.all) fates.set(mistake, fate);
    }
    for (const mistake of evidence.mistakes) {
      const fate = fates.get(mistake);
      const hinted = mistake.line !== null && cues.some((cue) => mistake.error.includes(cue));
      if (fate === "absorbed") absorbed.push(mistake);
      else if ((fate === "answered" || hinted) && failed.has(mistake.call)) answered++;
    }
  }
  const total = (field: "retries" | "tokens"): number =>
    Math.round(absorbed.reduce((sum, { cost }) => sum + cost[field], 0));
  return {
    matches: absorbed.length + answered,
    absorbed: absorbed.length,
    answered,
    retriesSaved: total("retries"),
    tokensSaved: total("tokens"),
  };
}
