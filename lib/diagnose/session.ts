import { compareCalls } from "../calls/call.ts";
import { groupBy } from "../memo.ts";
import { categoryOf } from "./category.ts";
import { commandPath } from "./command-path.ts";
import { type Cut, cutsIn, LONGEST_TAIL, type Step, WORTH_CUTTING } from "./cut.ts";
import { examine, type HandledCall, type Knowledge } from "./examine.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { Memory, type Recalled } from "./memory.ts";
import type { Diagnosis, Mistake } from "./mistake.ts";
import { chainsOf } from "./retries/chain.ts";
import { type Charged, shareCosts } from "./retries/costs.ts";
import { replacementIn, settledByFix } from "./retries/replacement.ts";
import { errorOf, readByFixes } from "./retries/unworded.ts";

export type { HandledCall, Knowledge };

/** Raise it when the same calls would be diagnosed differently, so that stored ones are diagnosed again. */
export const DIAGNOSIS_VERSION = 7;

function toMistake({ finding: first, steps, fix: fixed, cost }: Charged, knowledge?: Knowledge): Mistake {
  const finding = fixed ? settledByFix(first, fixed) : first;
  const { kind, token, invocation, error } = finding;
  const contract = knowledge?.contractOf(invocation.tool);
  const chain = steps.map(({ call }) => call.key);
  const fix = fixed && {
    call: chain.at(-1) ?? "",
    invocation: fixed,
    replacement: replacementIn(finding, fixed),
  };
  const fingerprint = fingerprintOf(finding, contract);
  return {
    kind,
    token,
    param: finding.param ?? null,
    allowed: finding.allowed ?? null,
    suggestion: finding.suggestion ?? null,
    ...(finding.expected && { expected: finding.expected }),
    invocation,
    fingerprint,
    category: categoryOf(finding, fingerprint.command, fix, contract),
    error,
    silent: finding.silent ?? false,
    chain,
    fix,
    cost,
  };
}

/** Diagnoses a session's calls from a cut onward, or from its start. They must be in the order of `compareCalls`. */
export function diagnoseTail(
  calls: HandledCall[],
  knowledge?: Knowledge,
  recalled?: Recalled,
): { diagnoses: Diagnosis[]; cuts: Iterable<Cut> } {
  const memory = new Memory(recalled);
  const steps: Step[] = [];
  const examined = calls.map((call, index) => {
    const before =
      calls.length >= WORTH_CUTTING && calls.length - index <= LONGEST_TAIL ? memory.recall() : null;
    const found = examine(call, memory, knowledge);
    steps.push({ call, doubtful: errorOf(found) !== undefined, memory: before });
    return found;
  });
  const made = examined.filter(({ call }) => call.status !== "cancelled");
  const agents = [...groupBy(made, ({ call }) => call.agent).values()];
  for (const own of agents) readByFixes(own);
  const charged = new Map(agents.flatMap((own) => shareCosts(chainsOf(own))));
  const diagnoses = examined.map((each) => {
    const { call, invocations, main, failure } = each;
    const mistakes = charged.get(each)?.map((chain) => toMistake(chain, knowledge)) ?? [];
    const command = mistakes[0]?.fingerprint.command ?? commandPath(main, knowledge?.contractOf(main.tool));
    return { call: call.key, invocations, main, command, mistakes, failure };
  });
  return { diagnoses, cuts: calls.length >= WORTH_CUTTING ? cutsIn(steps, diagnoses) : [] };
}

/** Diagnoses one session's calls, given in any order. The result is in the order of `compareCalls`. */
export const diagnoseSession = (calls: HandledCall[], knowledge?: Knowledge): Diagnosis[] =>
  diagnoseTail(calls.toSorted(compareCalls), knowledge).diagnoses;
