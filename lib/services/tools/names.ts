import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import type { ToolName } from "../../runtime/bundle.ts";
import type { Actor } from "../context.ts";
import { markSessionsStale } from "../diagnosis/stale.ts";
import { DECIDED } from "../rules/stored.ts";
import { lastActor } from "../stale.ts";
import { verb } from "../verb.ts";
import { rebuildContract } from "./contracts.ts";
import { loadDirectory, markToolsStale, type ToolRef } from "./directory.ts";
import { requireTool } from "./give-contract.ts";

/** Calls and contract fragments go to whichever tool their name now means. */
async function refile(db: Db, actor: Actor, toolIds: string[]): Promise<void> {
  await markSessionsStale(db, sql`SELECT session_id FROM session_tools WHERE tool_id = ANY(${toolIds})`);
  for (const { id } of await db.prisma.tool.findMany({
    where: { id: { in: toolIds } },
    select: { id: true },
  })) {
    await rebuildContract(db, id, { source: "a change of names", actor });
  }
  await markToolsStale(db, toolIds);
}

/** `seen` is the id of the tool that was seen to have this other name, or null for none. */
export async function refuseStaleName(
  db: Db,
  { name, project = "" }: ToolName,
  seen: string | null,
  toolId: string,
): Promise<void> {
  const holder = await db.prisma.tool.findFirst({
    where: { names: { some: { name, project } } },
    select: { id: true, name: true },
  });
  if (!holder || holder.id === seen || holder.id === toolId) return;
  const who = await lastActor(db, holder.id, "tool.name");
  throw new SanchoError(
    "conflict",
    `${who} has made ${name} another name of ${holder.name}. To move it, remove it there first.`,
  );
}

export async function addName(
  db: Db,
  actor: Actor,
  tool: ToolRef,
  { name, project = "" }: ToolName,
): Promise<void> {
  const directory = await loadDirectory(db);
  const former = directory(name, project);
  if (former.id === tool.id) return;
  if (directory(tool.name).id !== tool.id) {
    throw new SanchoError("conflict", `${tool.name} is itself another name of ${directory(tool.name).name}.`);
  }
  await db.prisma.toolName.upsert({
    where: { name_project: { name, project } },
    create: { name, project, toolId: tool.id },
    update: { toolId: tool.id },
  });
  if (project === "" && former.name === name) {
    // The two are now one tool everywhere, so what people decided for the other comes along.
    await db.prisma.toolName.updateMany({ where: { toolId: former.id }, data: { toolId: tool.id } });
    await db.prisma.rule.updateMany({
      where: { toolId: former.id, ...DECIDED },
      data: { toolId: tool.id },
    });
  }
  await refile(db, actor, [former.id, tool.id]);
}

export const nameTool = verb({
  summary: "Give a tool another name, in one project or in all, or take one away",
  needs: "decide",
  input: z.object({
    id: z.string(),
    name: z.string().trim().min(1).max(200),
    project: z.string().max(200).default(""),
    remove: z.boolean().default(false),
    seen: z.string().nullish().describe("The id of the tool that you saw go by this name; null for none"),
  }),
  output: z.object({ id: z.string() }),
  async change({ db, audit, actor }, { id, name, project, remove, seen }) {
    const tool = await requireTool(db, id);
    if (seen !== undefined) await refuseStaleName(db, { name, project }, seen, id);
    if (remove) {
      await db.prisma.toolName.deleteMany({ where: { toolId: id, name, project } });
      await refile(db, actor, [id, (await loadDirectory(db))(name, project).id]);
    } else await addName(db, actor, tool, { name, project });
    audit(remove ? "tool.unname" : "tool.name", id, { name, project });
    return { id };
  },
});
