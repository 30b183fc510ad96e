import type { Call } from "../../lib/calls/call.ts";
import { combineFragments } from "../../lib/contracts/combine.ts";
import { observedFragments } from "../../lib/contracts/observed.ts";
import { diagnoseSession } from "../../lib/diagnose/session.ts";
import { readLog } from "../../lib/logs/read.ts";
import { groupBy, perObject } from "../../lib/memo.ts";
import { acceptedBy } from "../../lib/rules/accepted.ts";
import { Standing } from "../../lib/rules/check.ts";
import type { Proposal, ToolEvidence } from "../../lib/rules/evidence.ts";
import { foreseeRules } from "../../lib/rules/foresee/propose.ts";
import { proposeRules } from "../../lib/rules/propose.ts";
import { BUNDLE_FORMAT, type Bundle } from "../../lib/runtime/bundle.ts";
import type { Contract } from "../../lib/runtime/contract.ts";
import type { Rule } from "../../lib/runtime/rule.ts";
import { gatherEvidence } from "../../lib/testing/gather.ts";

export type Contracts = Map<string, Contract>;

/** The calls of some logs, a list for each session. */
export async function readSessions(files: string[]): Promise<Call[][]> {
  const calls = new Map<string, Call>();
  for (const file of files) {
    for await (const events of readLog(file)) {
      for (const event of events) if (event.type === "call") calls.set(event.call.key, event.call);
    }
  }
  return [...groupBy(calls.values(), ({ session }) => session).values()];
}

const fragmentsOf = perObject(observedFragments);

/** What the help and usage texts in these sessions reveal. */
export function revealedContracts(sessions: Call[][]): Contracts {
  const byTool = groupBy(
    sessions.flatMap((calls) => fragmentsOf(calls)),
    ({ tool }) => tool,
  );
  return new Map(
    [...byTool].map(([tool, found]) => [tool, combineFragments(found.map(({ contract }) => contract))]),
  );
}

export function evidenceOf(sessions: Call[][], contracts: Contracts): ToolEvidence[] {
  const contractOf = (tool: string): Contract | undefined => contracts.get(tool);
  return gatherEvidence(
    sessions.map((calls) => ({ calls, diagnoses: diagnoseSession(calls, { contractOf }) })),
    contractOf,
  );
}

export function recommendedRules(proposals: Proposal[]): Rule[] {
  return proposals
    .filter(({ assessment }) => assessment.recommended)
    .map(({ key, rule }) => ({ ...rule, id: key, revision: 1 }));
}

/** As `rules approve --recommended` does it: each in turn, unless it clashes with those before. */
function approvedFor(evidence: ToolEvidence): Rule[] {
  const learned = recommendedRules(proposeRules(evidence, []));
  const foreseen = recommendedRules(foreseeRules(evidence, { approved: [], learned, dropped: [] }));
  const standing = new Standing([]);
  return [...learned, ...foreseen].filter((rule) => {
    const fits = standing.problemsOf(rule, evidence.contract ?? undefined).length === 0;
    if (fits) standing.add(rule);
    return fits;
  });
}

/** The release that approving all that is recommended would give, after these sessions and contracts. */
export function bundleFrom(sessions: Call[][], contracts: Contracts): Bundle {
  const logged = evidenceOf(sessions, contracts);
  const unlogged = [...contracts].flatMap(([tool, contract]): ToolEvidence[] =>
    logged.some((evidence) => evidence.tool === tool) ? [] : [{ tool, contract, mistakes: [], working: [] }],
  );
  const all = [...logged, ...unlogged];
  return {
    format: BUNDLE_FORMAT,
    catalog: "bench",
    release: 1,
    tools: all.map((evidence) => ({
      name: evidence.tool,
      contract: evidence.contract ?? undefined,
      accepted: acceptedBy(evidence),
    })),
    rules: all.flatMap(approvedFor),
  };
}

export interface Tally {
  mistakes: number;
  absorbed: number;
  /** Rewritten calls that succeeded with another result than the right call's. Null where nothing was run. */
  wrong: number | null;
  working: number;
  changed: number;
}
