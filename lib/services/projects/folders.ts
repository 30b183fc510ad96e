import type { Db } from "../../db/db.ts";
import { given, sql } from "../../db/sql.ts";
import { TRIAL_PROJECT } from "../../trials/runs.ts";
import { groupFolders } from "./group.ts";

/** One folder can change another's project, so all are grouped afresh. `db` holds the catalog's lock. */
export async function regroup(db: Db): Promise<void> {
  const folders = await db.prisma.folder.findMany({ orderBy: { name: "asc" } });
  const before = new Map(folders.map((folder) => [folder.name, folder]));
  const moved = groupFolders(folders).filter(({ name, repository, project }) => {
    const was = before.get(name);
    return was?.repository !== repository || was.project !== project;
  });
  await db.run(sql`
    UPDATE folders f SET repository = given.repository, project = given.project FROM ${given(moved, {
      name: ["text", (row) => row.name],
      repository: ["text", (row) => row.repository],
      project: ["text", (row) => row.project],
    })} WHERE f.name = given.name`);
}

/** A path goes with the last of its logs, unless a person's merge or separation rests on it. */
const forgetUnused = (db: Db): Promise<number> =>
  db.run(sql`
    DELETE FROM folders f WHERE NOT apart AND merged_into IS NULL
      AND NOT EXISTS (SELECT FROM folders WHERE merged_into = f.name)
      AND NOT EXISTS (SELECT FROM sessions WHERE project = f.name)`);

/** Takes note of the folders of sessions that have just been diagnosed, with the remotes that their calls tell. */
export async function noteFolders(
  db: Db,
  sessions: { id: string; remote: string; callIds: number[] }[],
): Promise<void> {
  const changed = await db.run(sql`
    INSERT INTO folders (name, remotes)
    SELECT s.project, array_remove(array_agg(DISTINCT given.remote), '') FROM ${given(sessions, {
      id: ["text", (session) => session.id],
      remote: ["text", (session) => session.remote],
    })} JOIN sessions s ON s.id = given.id
    WHERE s.project <> '' AND NOT starts_with(s.project, ${TRIAL_PROJECT}) GROUP BY 1
    ON CONFLICT (name) DO UPDATE SET remotes = ARRAY(SELECT DISTINCT unnest(folders.remotes || excluded.remotes))
    WHERE NOT folders.remotes @> excluded.remotes`);
  const forgotten = sessions.some(({ callIds }) => callIds.length === 0) ? await forgetUnused(db) : 0;
  if (changed + forgotten > 0) await regroup(db);
}
