import { sql, trusted } from "../db/sql.ts";
import { query } from "./query.ts";

export interface FilterChoices {
  tools: string[];
  projects: string[];
  models: string[];
}

/** What the filters offer, those with most mistakes first. */
export const filterChoices = query(async (db): Promise<FilterChoices> => {
  const used = async (column: "project" | "model"): Promise<string[]> => {
    const name = trusted(column);
    const rows = await db.rows<{ name: string }>(sql`
      SELECT ${name} AS name FROM day_usage WHERE ${name} <> ''
      GROUP BY 1 ORDER BY sum(mistaken) DESC, sum(calls) DESC, 1`);
    return rows.map((row) => row.name);
  };
  const tools = await db.rows<{ name: string }>(sql`
    SELECT t.name FROM tools t LEFT JOIN patterns p ON p.tool_id = t.id
    GROUP BY t.id ORDER BY sum(p.count) DESC NULLS LAST, t.name`);
  return {
    tools: tools.map((tool) => tool.name),
    projects: await used("project"),
    models: await used("model"),
  };
});
