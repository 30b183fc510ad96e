import { z } from "zod";
import type { Invocation } from "../../calls/invocation.ts";
import { SanchoError } from "../../errors.ts";
import { findViolations } from "../../runtime/violations.ts";
import { invocationText } from "../patterns/summarise.ts";
import { loadEvidence } from "../rules/evidence.ts";
import { verb } from "../verb.ts";
import { loadContracts } from "./contracts.ts";
import { requireTool } from "./give-contract.ts";

const tally = z.object({ calls: z.number(), valid: z.number() });

export const tryContract = verb({
  summary:
    "Backtest the calls of one tool (`callsOf`) against the contract of another (`id`), such as a draft",
  needs: "read",
  input: z.object({ id: z.string(), callsOf: z.string() }),
  output: z.object({
    working: tally,
    mistakes: tally,
    violations: z.array(z.object({ message: z.string(), count: z.number(), example: z.string() })),
  }),
  async run({ db }, { id, callsOf }) {
    const tool = await requireTool(db, id);
    const contract = (await loadContracts(db)).get(tool.name);
    if (!contract) throw new SanchoError("invalid", `${tool.name} has no contract yet.`);
    const evidence = await loadEvidence(db, await requireTool(db, callsOf));
    const found = new Map<string, { message: string; count: number; example: string }>();

    const check = (calls: { invocation: Invocation; count: number }[]): z.output<typeof tally> => {
      const sums = { calls: 0, valid: 0 };
      for (const { invocation, count } of calls) {
        const violations = findViolations(invocation, contract);
        sums.calls += count;
        if (violations.length === 0) sums.valid += count;
        for (const { message } of violations) {
          const entry = found.get(message) ?? { message, count: 0, example: invocationText(invocation) };
          found.set(message, { ...entry, count: entry.count + count });
        }
      }
      return sums;
    };
    const mistaken = new Map(
      evidence.mistakes.map(({ call, invocation }) => [call, { invocation, count: 1 }]),
    );
    return {
      working: check(evidence.working),
      mistakes: check([...mistaken.values()]),
      violations: [...found.values()].sort((a, b) => b.count - a.count).slice(0, 100),
    };
  },
});
