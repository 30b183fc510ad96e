import { type Sql, sql } from "../db/sql.ts";
import { query } from "./query.ts";

export interface FilterChoices {
  tools: string[];
  projects: string[];
  /** What a runtime knows as its project, and so what rules and other names are limited to. */
  folders: string[];
  models: string[];
}

/** What the filters offer, those with most mistakes first. */
export const filterChoices = query(async (db): Promise<FilterChoices> => {
  const used = async (name: Sql): Promise<string[]> => {
    const rows = await db.rows<{ name: string }>(sql`
      SELECT ${name} AS name FROM day_usage u LEFT JOIN folders f ON f.name = u.project WHERE ${name} <> ''
      GROUP BY 1 ORDER BY sum(mistaken) DESC, sum(calls) DESC, 1`);
    return rows.map((row) => row.name);
  };
  const tools = await db.rows<{ name: string }>(sql`
    SELECT t.name FROM tools t LEFT JOIN patterns p ON p.tool_id = t.id
    GROUP BY t.id ORDER BY sum(p.count) DESC NULLS LAST, t.name`);
  const folders = await db.prisma.folder.findMany({ select: { name: true }, orderBy: { name: "asc" } });
  return {
    tools: tools.map((tool) => tool.name),
    projects: await used(sql`coalesce(f.project, u.project)`),
    folders: folders.map((folder) => folder.name),
    models: await used(sql`model`),
  };
});
