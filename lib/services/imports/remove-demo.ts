import type { Db } from "../../db/db.ts";
import type { Audit } from "../change.ts";
import { forgetReviews } from "../patterns/review.ts";
import { removeRules } from "../rules/remove.ts";
import { holdingsOf } from "../tools/delete.ts";
import { loadDirectory } from "../tools/directory.ts";
import { eraseTool } from "../tools/erase.ts";
import { DEMO_ACTOR, DEMO_TOOL } from "./demo-marks.ts";

/** Later releases are compared with it, and may restore it, so with any of them it stays. */
async function removeRelease(db: Db, number: number): Promise<void> {
  if (await db.prisma.release.count({ where: { number: { gt: number } } })) return;
  await db.prisma.releaseRule.deleteMany({ where: { releaseNumber: number } });
  await db.prisma.release.deleteMany({ where: { number } });
  // The next release takes its number, and must not take its record with it.
  await db.prisma.runtime.deleteMany({ where: { release: number } });
  await db.prisma.hit.deleteMany({ where: { release: number } });
  await db.prisma.decision.updateMany({ where: { release: number }, data: { release: null } });
  await db.prisma.audit.deleteMany({ where: { actorId: DEMO_ACTOR.id } });
}

async function isInUse(db: Db, toolId: string): Promise<boolean> {
  const { rules, reviewed } = await holdingsOf(db, toolId);
  const tool = await db.prisma.tool.findUnique({ where: { id: toolId }, include: { names: true } });
  const uses = await db.prisma.sessionTool.findMany({ where: { toolId }, select: { sessionId: true } });
  const call = await db.prisma.call.findFirst({
    where: { sessionId: { in: uses.map(({ sessionId }) => sessionId) } },
    select: { id: true },
  });
  const trials = await db.prisma.trial.count({ where: { tool: DEMO_TOOL } });
  return Boolean(trials || rules || reviewed || call || tool?.given || tool?.names.length);
}

/** Once the demo's calls are gone, takes away what the demo itself decided. What a person did stays. */
export async function removeDemoWork(db: Db, audit: Audit): Promise<void> {
  const done = await db.prisma.audit.findMany({ where: { actorId: DEMO_ACTOR.id } });
  const subjects = (action: string): string[] =>
    done.flatMap((row) => (row.action === action ? row.subject : []));
  const approved = subjects("rule.approve");
  const touched = await db.prisma.audit.findMany({
    where: { subject: { in: approved }, actorId: { not: DEMO_ACTOR.id } },
  });
  const ids = approved.filter((id) => !touched.some(({ subject }) => subject === id));
  const links = await db.prisma.rulePattern.findMany({ where: { ruleId: { in: ids } } });
  for (const number of subjects("release.publish")) await removeRelease(db, Number(number));
  await removeRules(db, audit, { id: { in: ids } });
  await forgetReviews(
    db,
    links.map(({ patternId }) => patternId),
  );

  const tool = (await loadDirectory(db))(DEMO_TOOL);
  if (!(await isInUse(db, tool.id))) await eraseTool(db, audit, tool);
}
