import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import type { Tool } from "../../generated/prisma/client.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { Actor } from "../context.ts";
import { layOver, loadContracts, rebuildContract } from "./contracts.ts";
import { ensureTools, type ToolRef } from "./directory.ts";

export async function requireTool(db: Db, id: string): Promise<Tool> {
  const tool = await db.prisma.tool.findUnique({ where: { id } });
  if (!tool) throw new SanchoError("not_found", `There is no tool ${id}.`);
  return tool;
}

/** A tool's contract as it is now, and the part of it that people gave. Either is empty where there is none. */
export async function contractsOf(db: Db, tool: Tool): Promise<{ current: Contract; given: Contract }> {
  const current = (await loadContracts(db)).get(tool.name) ?? {
    form: tool.form as Contract["form"],
    commands: [],
  };
  return { current, given: (tool.given as Contract | null) ?? { form: current.form, commands: [] } };
}

/** Replaces the part of a tool's contract that people gave. Gives the contract's version. */
export async function giveContract(
  db: Db,
  actor: Actor,
  tool: ToolRef,
  given: Contract | null,
  source: string,
): Promise<number> {
  const form = (given ?? (await layOver(db, tool, null)))?.form === "argv" ? "argv" : "json";
  await ensureTools(db, [{ ...tool, form }]);
  await db.run(
    sql`UPDATE tools SET given = ${given && JSON.stringify(given)}, form = ${form} WHERE id = ${tool.id}`,
  );
  return rebuildContract(db, tool.id, { source, actor });
}
