import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { contractBacktest } from "../../rules/contract-backtest.ts";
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
    return contractBacktest(contract, evidence);
  },
});
