import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import type { Knowledge } from "../../diagnose/session.ts";
import { digest } from "../../digest.ts";
import { loadContracts } from "../tools/contracts.ts";
import { loadDirectory, type ToolDirectory } from "../tools/directory.ts";
import { fingerprintId } from "./assign-patterns.ts";

export interface CatalogKnowledge {
  directory: ToolDirectory;
  inProject(project: string): Knowledge;
}

export const failureGroupId = (toolId: string, signature: string): string =>
  `f_${digest(`${toolId}\n${signature}`, 12)}`;

/** The `DIAGNOSIS_VERSION` that first told requests and PowerShell's syntax from the programs in their lines. */
const LOOKS_CLOSER_SINCE = 6;

export async function loadKnowledge(db: Db): Promise<CatalogKnowledge> {
  const directory = await loadDirectory(db);
  const contracts = await loadContracts(db);
  const groups = await db.prisma.failureGroup.findMany({ where: { promoted: true }, select: { id: true } });
  const promoted = new Set(groups.map((group) => group.id));
  const earlier = await db.rows<{ id: string }>(sql`
    SELECT f.id FROM fingerprints f JOIN patterns p ON p.id = f.pattern_id
    WHERE f.version < ${LOOKS_CLOSER_SINCE} AND (p.count > 0 OR p.reviewed_at IS NOT NULL OR p.merged_into_id IS NOT NULL)`);
  const filed = new Set(earlier.map(({ id }) => id));
  return {
    directory,
    inProject: (project) => ({
      contractOf: (tool) => contracts.get(directory(tool, project).name),
      isFiled: (fingerprint) =>
        filed.has(fingerprintId({ ...fingerprint, tool: directory(fingerprint.tool, project).name })),
      isPromoted: (tool, signature) =>
        promoted.size > 0 && promoted.has(failureGroupId(directory(tool, project).id, signature)),
    }),
  };
}

/** Changes whenever `loadKnowledge` would give something else. */
export async function knowledgeStamp(db: Db): Promise<string> {
  const rows = await db.rows(sql`SELECT
    (SELECT coalesce(sum(contract_version), 0) FROM tools) AS contracts,
    (SELECT string_agg(name || project || tool_id, '' ORDER BY name, project) FROM tool_names) AS names,
    (SELECT string_agg(id, '' ORDER BY id) FROM failure_groups WHERE promoted) AS promoted`);
  return JSON.stringify(rows);
}
