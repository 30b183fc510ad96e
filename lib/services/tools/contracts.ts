import { canonicalJson } from "../../calls/json.ts";
import { combineFragments } from "../../contracts/combine.ts";
import { mergeContracts } from "../../contracts/merge.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { Actor } from "../context.ts";
import { markSessionsStale } from "../diagnosis/stale.ts";
import { loadDirectory, markToolsStale, type ToolRef } from "./directory.ts";

// A contract can be megabytes, and the runtime keeps its indexes by object.
const parsed = new Map<string, { digest: string; contract: Contract }>();

/** Every tool's current contract, by the tool's name. Never modify one: they are shared. */
export async function loadContracts(db: Db): Promise<Map<string, Contract>> {
  const known = new Map(parsed);
  const rows = await db.rows<{ name: string; digest: string; content: Contract | null }>(sql`
    SELECT t.name, coalesce(t.contract_digest, '') AS digest,
      CASE WHEN t.name || t.contract_digest <> ALL(${[...known].map(([name, entry]) => name + entry.digest)}::text[])
        THEN c.content END AS content
    FROM tools t JOIN contracts c ON c.tool_id = t.id AND c.version = t.contract_version`);
  const contracts = new Map<string, Contract>();
  for (const row of rows) {
    const contract = row.content ?? known.get(row.name)?.contract;
    if (!contract) continue;
    parsed.set(row.name, { digest: row.digest, contract });
    contracts.set(row.name, contract);
  }
  return contracts;
}

/** What people gave, laid over what logs revealed. */
export async function layOver(db: Db, tool: ToolRef, given: Contract | null): Promise<Contract | null> {
  const directory = await loadDirectory(db);
  const others = await db.prisma.toolName.findMany({ where: { toolId: tool.id } });
  const rows = await db.prisma.contractFragment.findMany({
    where: { name: { in: [tool.name, ...others.map(({ name }) => name)] } },
  });
  const own = rows.filter((row) => directory(row.name, row.project).id === tool.id);
  const fragments = [...new Map(own.map((row) => [row.digest, row.content as object as Contract])).values()];
  const observed = fragments.length > 0 ? combineFragments(fragments) : null;
  return given && observed?.form === given.form ? mergeContracts(observed, given) : (given ?? observed);
}

interface Cause {
  source: string;
  actor: Actor;
  since?: Date;
}

/** Makes a new version of the contract, if it has changed. */
export async function rebuildContract(
  db: Db,
  toolId: string,
  { source, actor, since }: Cause,
): Promise<number> {
  const tool = await db.prisma.tool.findUniqueOrThrow({ where: { id: toolId } });
  const contract = await layOver(db, tool, tool.given as Contract | null);
  const contractDigest = contract && digest(canonicalJson(contract));
  if (!contract || contractDigest === tool.contractDigest) return tool.contractVersion;

  const version = tool.contractVersion + 1;
  await db.run(sql`INSERT INTO contracts (tool_id, version, content, given, source, author)
    SELECT id, ${version}, ${JSON.stringify(contract)}, given, ${source}, ${actor.name} FROM tools WHERE id = ${toolId}`);
  await db.prisma.tool.update({ where: { id: toolId }, data: { contractVersion: version, contractDigest } });
  // A contract never condemns a command line that worked, so only troubled sessions can change.
  await markSessionsStale(
    db,
    sql`SELECT session_id FROM session_tools WHERE tool_id = ${toolId} AND (troubled OR ${contract.form !== "argv"})`,
    since,
  );
  await markToolsStale(db, [toolId], since);
  return version;
}
