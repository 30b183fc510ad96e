import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { DECIDED } from "../rules/stored.ts";
import { staleError, wasAndIs } from "../stale.ts";
import { verb } from "../verb.ts";
import { eraseTool } from "./erase.ts";
import { requireTool } from "./give-contract.ts";

const holdingsSchema = z.object({ contractVersion: z.int(), rules: z.int(), reviewed: z.int() });

/** What people have put into a tool: its contract, the rules written or decided on, and the patterns reviewed. */
export type Holdings = z.output<typeof holdingsSchema>;

export async function holdingsOf(db: Db, toolId: string): Promise<Holdings> {
  const tool = await db.prisma.tool.findUnique({ where: { id: toolId }, select: { contractVersion: true } });
  return {
    contractVersion: tool?.contractVersion ?? 0,
    rules: await db.prisma.rule.count({ where: { toolId, ...DECIDED } }),
    reviewed: await db.prisma.pattern.count({ where: { toolId, reviewedAt: { not: null } } }),
  };
}

const inWords = ({ contractVersion, rules, reviewed }: Holdings): string =>
  `at contract version ${contractVersion} (rules: ${rules}; reviewed patterns: ${reviewed})`;

export const deleteTool = verb({
  summary:
    "Delete a tool with its calls, trials, patterns, contract and rules; rules that a release holds are retired",
  needs: "decide",
  input: z.object({ id: z.string(), seen: holdingsSchema.optional() }),
  output: z.object({ calls: z.number(), retired: z.number() }),
  async change({ db, audit }, { id, seen }) {
    await db.lock("calls");
    const tool = await requireTool(db, id);
    const now = inWords(await holdingsOf(db, id));
    if (seen && inWords(seen) !== now) throw staleError("Somebody", tool.name, wasAndIs(inWords(seen), now));
    const erased = await eraseTool(db, audit, tool);
    audit("tool.delete", id, { name: tool.name, ...erased });
    return erased;
  },
});
