import type { Call } from "../../calls/call.ts";
import { canonicalJson } from "../../calls/json.ts";
import { mayShowHelp, observedFragments, schemaFragment } from "../../contracts/observed.ts";
import type { Db } from "../../db/db.ts";
import { given, sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import type { ToolSchema } from "../../logs/events.ts";
import { SANCHO } from "../context.ts";
import { rebuildContract } from "./contracts.ts";
import { clip, ensureTools, loadDirectory } from "./directory.ts";

/** Keeps what help texts, usage errors and schemas reveal of each tool. */
export async function storeFragments(db: Db, calls: Call[], schemas: ToolSchema[]): Promise<void> {
  const found = [
    ...calls
      .filter(mayShowHelp)
      .flatMap((call) => observedFragments([call]).map((seen) => ({ project: call.project ?? "", ...seen }))),
    ...schemas.map((schema) => ({ tool: schema.tool, contract: schemaFragment(schema), project: "" })),
  ];
  if (found.length === 0) return;
  await db.run(sql`
    INSERT INTO contract_fragments (name, project, digest, content, stale_since)
    SELECT *, now() FROM ${given(found, {
      name: ["text", (fragment) => clip(fragment.tool)],
      project: ["text", (fragment) => clip(fragment.project)],
      digest: ["text", (fragment) => digest(canonicalJson(fragment.contract))],
      content: ["json", (fragment) => fragment.contract],
    })} ON CONFLICT DO NOTHING`);
}

/** Makes new fragments part of their tools' contracts. */
export async function absorbFragments(database: Db): Promise<void> {
  if (!(await database.prisma.contractFragment.findFirst({ where: { staleSince: { not: null } } }))) return;
  await database.transaction(async (db) => {
    await db.lock("catalog");
    const fresh = await db.rows<{ name: string; project: string; form: string; since: Date }>(sql`
      UPDATE contract_fragments f SET stale_since = NULL FROM contract_fragments was
      WHERE (was.name, was.project, was.digest) = (f.name, f.project, f.digest) AND was.stale_since IS NOT NULL
      RETURNING f.name, f.project, f.content->>'form' AS form, was.stale_since AS since`);
    const directory = await loadDirectory(db);
    const latestFirst = fresh.toSorted((a, b) => b.since.getTime() - a.since.getTime());
    const tools = new Map(
      latestFirst.map(({ name, project, form, since }) => {
        const tool = directory(name, project);
        return [tool.id, { ...tool, since, form: form === "argv" ? ("argv" as const) : ("json" as const) }];
      }),
    );
    await ensureTools(db, [...tools.values()]);
    for (const { id, since } of tools.values())
      await rebuildContract(db, id, { source: "logs", actor: SANCHO, since });
  });
}
