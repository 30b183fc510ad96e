import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { regroup } from "../projects/folders.ts";
import { markToolsStale } from "../tools/directory.ts";
import { type Clean, type Quoting, redactColumns } from "./columns.ts";

/** Outside the catalog, whatever holds a log's text and is not made again from its calls. */
const LABELLED: Quoting[] = [
  { table: "sessions", columns: ["harness", "model", "project"] },
  { table: "mistakes", columns: ["token", "param", "command", "project", "model"], where: "detail IS NULL" },
  { table: "failures", columns: ["project", "model"] },
  { table: "hits", columns: ["project", "model"] },
  { table: "imports", columns: ["label", "error"] },
  { table: "sources", columns: ["name", "skipped"] },
  { table: "trials", columns: ["name", "tool", "agent", "harness", "model"] },
  { table: "trial_runs", columns: ["title"] },
  { table: "audit", columns: ["detail"], where: "action LIKE 'tool.%'" },
];

/** Its patterns and rules stay with a tool whose name is redacted in its calls. */
async function renameTools(db: Db, clean: Clean): Promise<void> {
  const tools = await db.prisma.tool.findMany({ select: { id: true, name: true } });
  const taken = new Set(tools.map(({ name }) => name));
  for (const { id, name } of tools) {
    const redacted = clean(name);
    if (redacted === name) continue;
    const own = taken.has(redacted) ? `${redacted} ${id}` : redacted;
    taken.add(own);
    await db.prisma.tool.update({ where: { id }, data: { name: own } });
    await db.prisma.toolName.createMany({
      data: { name: own, project: "", toolId: id },
      skipDuplicates: true,
    });
    await markToolsStale(db, [id]);
  }
}

async function renameRuntimes(db: Db, clean: Clean): Promise<void> {
  for (const { name } of await db.prisma.runtime.groupBy({ by: ["name"] })) {
    if (clean(name) === name) continue;
    await db.run(sql`WITH was AS (DELETE FROM runtimes WHERE name = ${name} RETURNING *)
      INSERT INTO runtimes (name, adapter, release, decisions, last_seen)
      SELECT ${clean(name)}, adapter, release, decisions, last_seen FROM was
      ON CONFLICT (name, adapter, release) DO UPDATE SET decisions = runtimes.decisions + excluded.decisions,
        last_seen = greatest(runtimes.last_seen, excluded.last_seen)`);
  }
}

/** People's merges stay with a folder. */
async function renameFolders(db: Db, clean: Clean): Promise<void> {
  for (const folder of await db.prisma.folder.findMany()) {
    const { name, remotes, mergedInto } = folder;
    const data = {
      ...folder,
      name: clean(name),
      remotes: remotes.map(clean),
      mergedInto: mergedInto && clean(mergedInto),
    };
    if (JSON.stringify(data) === JSON.stringify(folder)) continue;
    await db.prisma.folder.delete({ where: { name } });
    await db.prisma.folder.createMany({ data, skipDuplicates: true });
  }
  await regroup(db);
}

/** Redacts the names of tools, projects, imports and the like, as they are in calls. `db` holds the catalog's lock. */
export async function redactLabels(db: Db, clean: Clean): Promise<void> {
  for (const rename of [renameTools, renameRuntimes, renameFolders]) await rename(db, clean);
  for (const quoting of LABELLED) await redactColumns(db, quoting, clean);
}
