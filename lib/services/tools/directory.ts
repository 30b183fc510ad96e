import { withoutDigests } from "../../calls/placeholders.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";

export interface ToolRef {
  id: string;
  name: string;
}

/** Finds the tool that a name means in a project. A name never seen stands for a tool of its own. */
export type ToolDirectory = (name: string, project?: string) => ToolRef;

// Names become index keys, which Postgres limits in size.
export const clip = (name: string): string => (name.length > 200 ? [...name].slice(0, 200).join("") : name);

export async function loadDirectory(db: Db): Promise<ToolDirectory> {
  const rows = await db.prisma.toolName.findMany({ include: { tool: { select: { id: true, name: true } } } });
  const named = new Map(rows.map((row) => [`${row.project}\n${row.name}`, row.tool]));
  const own = new Map<string, ToolRef>();
  return (written, project = "") => {
    const name = clip(withoutDigests(written));
    const tool = named.get(`${project}\n${name}`) ?? named.get(`\n${name}`) ?? own.get(name);
    if (tool) return tool;
    const fresh = { id: `t_${digest(name, 12)}`, name };
    own.set(name, fresh);
    return fresh;
  };
}

export async function ensureTools(db: Db, tools: (ToolRef & { form: "argv" | "json" })[]): Promise<void> {
  const data = tools.map(({ id, name, form }) => ({ id, name, form }));
  await db.prisma.tool.createMany({ data, skipDuplicates: true });
}

/** Leaves the tools' patterns and proposals to be brought up to date. */
export async function markToolsStale(db: Db, toolIds: string[], since: Date | null = null): Promise<void> {
  await db.run(sql`
    UPDATE tools SET stale_since = least(stale_since, ${since}::timestamptz, now()), changes = changes + 1
    WHERE id = ANY(${toolIds})`);
}
