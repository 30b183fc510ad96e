import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { lastActor, staleError } from "../stale.ts";
import { verb } from "../verb.ts";
import { regroup } from "./folders.ts";
import { originOf } from "./worktrees.ts";

const namesSchema = z.array(z.string()).min(1).max(10_000);

/** One of the project's own folders. A name that is no project any more shows that the request is stale. */
async function folderOf(db: Db, project: string): Promise<string> {
  const { folder } = db.prisma;
  const own = await folder.findMany({ where: { repository: project, project }, orderBy: { name: "asc" } });
  // A worktree that was matched by its name alone may leave the project, and must not take a merge along.
  const firm = own.find(({ name, remotes }) => remotes.length > 0 || "checkout" in originOf(name)) ?? own[0];
  if (firm) return firm.name;
  const moved = await folder.findFirst({ where: { OR: [{ repository: project }, { name: project }] } });
  if (!moved) throw new SanchoError("not_found", `There is no project ${project}.`);
  throw staleError(await lastActor(db, project), project, `it is now part of ${moved.project}`);
}

export const mergeProjects = verb({
  summary: "Show projects as part of another. Calls keep their folders, and no rule changes",
  needs: "decide",
  input: z.object({ names: namesSchema, into: z.string() }),
  output: z.object({}),
  async change({ db, audit }, { names, into }) {
    const mergedInto = await folderOf(db, into);
    const others = names.filter((name) => name !== into);
    if (others.length === 0) throw new SanchoError("invalid", "A project cannot be merged into itself.");
    for (const name of others) {
      await folderOf(db, name);
      audit("project.merge", name, { into });
    }
    await db.prisma.folder.updateMany({ where: { repository: { in: others } }, data: { mergedInto } });
    await regroup(db);
    return {};
  },
});

export const unmergeProjects = verb({
  summary: "Part merged projects, or folders that Sancho grouped, from the project `from`",
  needs: "decide",
  input: z.object({ names: namesSchema, from: z.string() }),
  output: z.object({}),
  async change({ db, audit }, { names, from }) {
    await folderOf(db, from);
    const { folder } = db.prisma;
    for (const name of names) {
      if (name === from) throw new SanchoError("invalid", "A project cannot be parted from itself.");
      const parted =
        (
          await folder.updateMany({
            where: { repository: name, project: from },
            data: { mergedInto: null },
          })
        ).count ||
        (
          await folder.updateMany({
            where: { name, project: from },
            data: { mergedInto: null, apart: true },
          })
        ).count;
      if (!parted) throw new SanchoError("conflict", `${name} is no part of ${from}.`);
      audit("project.unmerge", name, { from });
    }
    await regroup(db);
    return {};
  },
});
