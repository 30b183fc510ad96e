import { z } from "zod";
import { diffContracts } from "../../contracts/merge.ts";
import type { Db } from "../../db/db.ts";
import type { Contract } from "../../runtime/contract.ts";
import { staleError } from "../stale.ts";
import type { ToolRef } from "./directory.ts";

const CHANGES_SHOWN = 5;

export const seenVersionSchema = z.int32().optional().describe("The version of the contract that you saw");

/** Of the whole contract, or of the command at `path`. */
export function describeChanges(before: Contract, after: Contract, path?: string): string {
  const texts = diffContracts(before, after).flatMap(({ command, text }) =>
    path === undefined || command === path ? text : [],
  );
  const more = texts.length > CHANGES_SHOWN ? [`${texts.length - CHANGES_SHOWN} more changes`] : [];
  return [...texts.slice(0, CHANGES_SHOWN), ...more].join("; ");
}

/** Refuses a change to a contract, or to its command at `path`, that is no longer as it was seen. */
export async function refuseStaleContract(
  db: Db,
  tool: ToolRef,
  seen: number | undefined,
  path?: string,
): Promise<void> {
  if (seen === undefined) return;
  const toolId = tool.id;
  const latest = await db.prisma.contract.findFirst({
    where: { toolId, version: { gt: seen } },
    orderBy: { version: "desc" },
  });
  if (!latest) return;
  const now = latest.content as object as Contract;
  const earlier = await db.prisma.contract.findUnique({
    where: { toolId_version: { toolId, version: seen } },
  });
  const was = (earlier?.content ?? { form: now.form, commands: [] }) as object as Contract;
  const [before, after] = [was, now].map((contract) =>
    JSON.stringify(path === undefined ? contract : contract.commands.find((each) => each.path === path)),
  );
  if (before === after) return;
  const what = path === undefined ? `the contract of ${tool.name}` : `the command ${path || tool.name}`;
  throw staleError(latest.author, what, describeChanges(was, now, path) || "its descriptions differ");
}
