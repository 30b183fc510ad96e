import { perObject } from "../../memo.ts";
import { needsLine } from "../../runtime/enforcement.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { ToolEvidence, WorkingCall } from "../evidence.ts";
import { placedCalls } from "../learn/working-calls.ts";
import { type Rehearsal, type Rig, tryCall } from "./rig.ts";
import { indexByWord } from "./word-index.ts";

const lookupOf = perObject((evidence: ToolEvidence) =>
  indexByWord(
    placedCalls(evidence),
    ({ call }) => call.invocation,
    ({ names }) => names,
  ),
);

export function exposedTo(rule: RuleBody, evidence: ToolEvidence): WorkingCall[] {
  if (rule.type === "hint" || rule.type === "retry") return [];
  const marks =
    rule.type === "quote"
      ? [...(rule.characters ?? "?*[]{}&")]
      : ["contains" in rule ? (rule.contains ?? "") : ""];
  return lookupOf(evidence)(rule, rule.command)
    .map(({ call }) => call)
    .filter(({ line }) => line === null || !needsLine(rule) || marks.some((mark) => line.includes(mark)));
}

/** The working calls that any of `rules` changes or refuses, when it runs as part of `rig`. */
export function changedWorking(
  rules: (RuleBody & { id: string })[],
  rig: Rig,
  evidence: ToolEvidence,
): { call: WorkingCall; rehearsal: Rehearsal }[] {
  const ids = new Set(rules.map(({ id }) => id));
  return [...new Set(rules.flatMap((rule) => exposedTo(rule, evidence)))].flatMap((call) => {
    const rehearsal = tryCall(rig, call.invocation, call.line);
    return rehearsal.fired.some((id) => ids.has(id)) ? [{ call, rehearsal }] : [];
  });
}
