import type { Call } from "../calls/call.ts";
import { canonicalJson, compareText } from "../calls/json.ts";
import { patternKey } from "../diagnose/fingerprint.ts";
import type { Diagnosis } from "../diagnose/mistake.ts";
import { groupBy, sortedSet } from "../memo.ts";
import { isPrinted, type MistakeEvidence, type ToolEvidence, type WorkingCall } from "../rules/evidence.ts";
import { workingInvocations } from "../rules/working.ts";
import type { Contract } from "../runtime/contract.ts";

/** Sorts diagnosed sessions into what is known of each tool, as the database does for stored calls. */
export function gatherEvidence(
  sessions: { calls: Call[]; diagnoses: Diagnosis[] }[],
  contractOf: (tool: string) => Contract | undefined,
): ToolEvidence[] {
  const mistakes: MistakeEvidence[] = [];
  const working = new Map<string, WorkingCall>();
  for (const { calls, diagnoses } of sessions) {
    const byKey = new Map(calls.map((call) => [call.key, call]));
    for (const diagnosis of diagnoses) {
      const call = byKey.get(diagnosis.call);
      if (!call) continue;
      const origin = { call: call.key, line: call.commands.length > 0 ? call.commands.join("\n") : null };
      for (const { chain: _, ...mistake } of diagnosis.mistakes) {
        mistakes.push({
          ...mistake,
          ...origin,
          printed: !mistake.silent && isPrinted(mistake.error, call.output),
          pattern: patternKey(mistake.fingerprint),
          session: call.session,
        });
      }
      for (const invocation of workingInvocations(call, diagnosis)) {
        const text = canonicalJson(invocation);
        const seen = working.get(text);
        const sample = seen && compareText(seen.call, call.key) < 0 ? seen : origin;
        working.set(text, { ...sample, invocation, count: (seen?.count ?? 0) + 1 });
      }
    }
  }
  const wrong = groupBy(mistakes, (mistake) => mistake.fingerprint.tool);
  const right = groupBy(working.values(), ({ invocation }) => invocation.tool);
  return sortedSet([...wrong.keys(), ...right.keys()]).map((tool) => ({
    tool,
    contract: contractOf(tool) ?? null,
    mistakes: wrong.get(tool) ?? [],
    working: right.get(tool) ?? [],
  }));
}
