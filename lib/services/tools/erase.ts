import { invocationsOf } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { removeCalls } from "../calls/remove.ts";
import type { Audit } from "../change.ts";
import { markSessionsStale } from "../diagnosis/stale.ts";
import { deleteMistakes } from "../patterns/tally.ts";
import { removeRules } from "../rules/remove.ts";
import { removeTrial } from "../trials/delete.ts";
import { loadDirectory, markToolsStale, type ToolRef } from "./directory.ts";

const SESSIONS_PER_READ = 200;

/** The calls that run the tool, alone or as one of several in a line. */
async function callsOf(db: Db, toolId: string): Promise<number[]> {
  const directory = await loadDirectory(db);
  const uses = await db.prisma.sessionTool.findMany({
    where: { toolId },
    select: { session: { select: { id: true, project: true } } },
  });
  const ids = (await db.prisma.mistake.findMany({ where: { toolId }, select: { callId: true } })).map(
    ({ callId }) => callId,
  );
  for (let start = 0; start < uses.length; start += SESSIONS_PER_READ) {
    const projects = new Map(
      uses.slice(start, start + SESSIONS_PER_READ).map(({ session }) => [session.id, session.project]),
    );
    const calls = await db.prisma.call.findMany({
      where: { sessionId: { in: [...projects.keys()] }, expired: false },
      select: {
        id: true,
        sessionId: true,
        commands: true,
        server: true,
        harness: true,
        name: true,
        input: true,
      },
    });
    for (const call of calls) {
      const invocations = invocationsOf(call as Parameters<typeof invocationsOf>[0]);
      if (invocations.some(({ tool }) => directory(tool, projects.get(call.sessionId)).id === toolId))
        ids.push(call.id);
    }
  }
  return [...new Set(ids)];
}

async function erasePatterns(db: Db, toolId: string): Promise<void> {
  const { prisma } = db;
  const ids = (await prisma.pattern.findMany({ where: { toolId }, select: { id: true } })).map(
    ({ id }) => id,
  );
  const where = { patternId: { in: ids } };
  // A tool that once went by this one's name may have mistakes filed here. Diagnosis files them anew.
  await markSessionsStale(db, sql`SELECT session_id FROM mistakes WHERE pattern_id = ANY(${ids})`);
  await deleteMistakes(db, sql`pattern_id = ANY(${ids})`);
  await prisma.rulePattern.deleteMany({ where });
  await prisma.ruleCoverage.deleteMany({ where });
  await prisma.fingerprint.deleteMany({ where });
  await prisma.comment.deleteMany({ where });
  await prisma.advice.deleteMany({ where });
  await prisma.pattern.deleteMany({ where: { toolId } });
  await prisma.mistakeDay.deleteMany({ where: { toolId } });
  await prisma.failureGroup.deleteMany({ where: { toolId } });
}

async function eraseContract(db: Db, tool: ToolRef): Promise<void> {
  const directory = await loadDirectory(db);
  const named = await db.prisma.contractFragment.groupBy({ by: ["name", "project"] });
  for (const where of named.filter(({ name, project }) => directory(name, project).id === tool.id))
    await db.prisma.contractFragment.deleteMany({ where });
  await db.prisma.contract.deleteMany({ where: { toolId: tool.id } });
  await db.prisma.toolName.deleteMany({ where: { toolId: tool.id } });
  await db.run(
    sql`UPDATE tools SET given = NULL, contract_version = 0, contract_digest = NULL WHERE id = ${tool.id}`,
  );
}

/** Call it under both locks. Its calls go too, or the next diagnosis would bring the tool back. */
export async function eraseTool(
  db: Db,
  audit: Audit,
  tool: ToolRef,
): Promise<{ calls: number; retired: number }> {
  const toolId = tool.id;
  const calls = await callsOf(db, toolId);
  await removeCalls(db, calls);
  // A trial's figures are counted from its calls.
  for (const { id } of await db.prisma.trial.findMany({ where: { tool: tool.name }, select: { id: true } }))
    await removeTrial(db, id);
  const retired = await removeRules(db, audit, { toolId });
  await erasePatterns(db, toolId);
  await eraseContract(db, tool);
  await db.prisma.hit.deleteMany({ where: { toolId } });
  // Releases never change, so the rules that they hold stay, and with them the tool's bare name.
  await db.prisma.tool.deleteMany({ where: { id: toolId, rules: { none: {} } } });
  await markToolsStale(db, [toolId]);
  return { calls: calls.length, retired };
}
