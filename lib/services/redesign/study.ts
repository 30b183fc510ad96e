import type { Db } from "../../db/db.ts";
import type { Category } from "../../diagnose/mistake.ts";
import { SanchoError } from "../../errors.ts";
import { groupBy } from "../../memo.ts";
import type { Study } from "../../redesign/item.ts";
import { loadDirectory, type ToolRef } from "../tools/directory.ts";
import { loadObserved } from "./observed.ts";

/** The tool that goes by a name, which the catalog must know. */
export async function knownTool(db: Db, name: string): Promise<ToolRef> {
  const tool = (await loadDirectory(db))(name);
  if (await db.prisma.tool.count({ where: { id: tool.id } })) return tool;
  throw new SanchoError(
    "not_found",
    `The catalog has no tool called ${name}. Import its logs, or add its contract.`,
  );
}

export async function loadStudy(db: Db, tool: ToolRef): Promise<Study> {
  const where = { toolId: tool.id };
  const evidence = await loadObserved(db, tool);
  const mistakes = groupBy(evidence.mistakes, ({ pattern }) => pattern);
  const patterns = await db.prisma.pattern.findMany({
    where: { id: { in: [...mistakes.keys()] }, status: { not: "dismissed" } },
    select: { id: true, category: true, categoryOverride: true },
  });
  const usage = await db.prisma.commandUsage.groupBy({
    by: ["command"],
    where,
    _sum: { calls: true, outputTokens: true },
  });
  return {
    evidence,
    patterns: patterns.map(({ id, category, categoryOverride }) => ({
      category: (categoryOverride ?? category) as Category,
      mistakes: mistakes.get(id) ?? [],
    })),
    outputs: usage.map(({ command, _sum }) => ({
      command,
      calls: _sum.calls ?? 0,
      tokens: _sum.outputTokens ?? 0,
    })),
    sessions: await db.prisma.sessionTool.count({ where }),
  };
}
