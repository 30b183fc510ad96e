import type { Invocation } from "../calls/invocation.ts";
import type { Contract } from "../runtime/contract.ts";
import { findViolations } from "../runtime/violations.ts";
import { invocationText } from "../services/patterns/summarise.ts";
import { loadEvidence } from "../services/rules/evidence.ts";
import { loadContracts } from "../services/tools/contracts.ts";
import { query } from "./query.ts";

interface Tally {
  calls: number;
  refused: number;
}

export interface Refusal {
  message: string;
  example: string;
  /** Of the calls that worked with the other tool, and of those that were mistakes there. */
  working: number;
  mistakes: number;
}

export interface ContractBacktest {
  working: Tally;
  mistakes: Tally;
  /** The commonest first. */
  refusals: Refusal[];
}

type Tried = { invocation: Invocation; count: number; was: "working" | "mistakes" };

const REFUSALS_SHOWN = 100;

function backtest(contract: Contract, calls: Tried[]): ContractBacktest {
  const tallies = { working: { calls: 0, refused: 0 }, mistakes: { calls: 0, refused: 0 } };
  const refusals = new Map<string, Refusal>();
  for (const { invocation, count, was } of calls) {
    const violations = findViolations(invocation, contract);
    tallies[was].calls += count;
    if (violations.length > 0) tallies[was].refused += count;
    for (const [key, message] of new Map(
      violations.map((each) => [`${each.command}\n${each.message}`, each.message]),
    )) {
      const refusal = refusals.get(key) ?? {
        message,
        example: invocationText(invocation),
        working: 0,
        mistakes: 0,
      };
      refusals.set(key, { ...refusal, [was]: refusal[was] + count });
    }
  }
  const size = ({ working, mistakes }: Refusal): number => working + mistakes;
  return {
    ...tallies,
    refusals: [...refusals.values()].sort((a, b) => size(b) - size(a)).slice(0, REFUSALS_SHOWN),
  };
}

/** What `tool`'s contract would say to the calls that agents made of `other`. Calls of another form are left out. */
export const contractBacktest = query(
  async (db, tool: string, other: string): Promise<ContractBacktest | null> => {
    const contract = (await loadContracts(db)).get(tool);
    const source = await db.prisma.tool.findUnique({
      where: { name: other },
      select: { id: true, name: true },
    });
    if (!contract || !source) return null;
    const { working, mistakes } = await loadEvidence(db, source);
    const wrongCalls = new Map(
      mistakes.map(({ call, invocation }) => [`${call} ${invocationText(invocation)}`, invocation]),
    );
    const calls = [
      ...working.map(({ invocation, count }): Tried => ({ invocation, count, was: "working" })),
      ...[...wrongCalls.values()].map((invocation): Tried => ({ invocation, count: 1, was: "mistakes" })),
    ];
    return backtest(
      contract,
      calls.filter(({ invocation }) => "argv" in invocation === (contract.form === "argv")),
    );
  },
);
