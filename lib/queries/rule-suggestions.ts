import { commandCompletions, type ParamCompletion, paramCompletions } from "../contracts/completions.ts";
import type { Contract } from "../runtime/contract.ts";
import { loadContracts } from "../services/tools/contracts.ts";
import { query } from "./query.ts";

export interface RuleSuggestions {
  /** Null for a tool that Sancho has never seen. */
  form: Contract["form"] | null;
  /** A contract or a log shows the form, which is otherwise a guess. */
  certain: boolean;
  /** The contract's commands; null where there is no contract. */
  commands: string[] | null;
  params: ParamCompletion[];
}

/** What the rule editor can offer for a tool and a command path. */
export const ruleSuggestions = query(async (db, tool: string, command: string): Promise<RuleSuggestions> => {
  const contract = (await loadContracts(db)).get(tool);
  if (contract) {
    return {
      form: contract.form,
      certain: true,
      commands: commandCompletions(contract),
      params: paramCompletions(contract, command),
    };
  }
  const known = await db.prisma.tool.findUnique({ where: { name: tool }, select: { id: true, form: true } });
  const certain =
    !!known && (await db.prisma.sessionTool.count({ where: { toolId: known.id }, take: 1 })) > 0;
  return { form: known && (known.form === "argv" ? "argv" : "json"), certain, commands: null, params: [] };
});
