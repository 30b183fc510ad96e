import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { verb } from "../verb.ts";

const projectSchema = z.object({
  id: z.string().describe("Its name"),
  calls: z.number(),
  folders: z.array(z.string()),
  merged: z.array(z.string()).describe("The projects that people merged into it"),
});

export type Project = z.output<typeof projectSchema>;

/** The `Project`s that have calls. */
export const PROJECTS = sql`
  SELECT f.project AS id, sum(u.calls) AS calls, array_agg(DISTINCT f.name) AS folders,
    array_remove(array_agg(DISTINCT f.repository), f.project) AS merged
  FROM folders f JOIN day_usage u ON u.project = f.name GROUP BY 1`;

export const listProjects = verb({
  summary: "Projects with the folders that they group, the busiest first",
  needs: "read",
  input: z.object({}),
  output: z.object({ items: z.array(projectSchema) }),
  run: async ({ db }) => ({ items: await db.rows<Project>(sql`${PROJECTS} ORDER BY 2 DESC, 1`) }),
});
